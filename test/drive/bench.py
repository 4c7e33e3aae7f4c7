"""The drive alone, and on an emulator's terminal, in simulated time."""

from pathlib import Path

from wheel_controller.drive import Drive
from wheel_controller.guard import Heartbeat
from wheel_controller.link import Link
from wheel_controller.motion import REST
from wheel_controller.settings import DriveSettings
from wheel_controller.store import Store
from wheel_controller.wording import describe
from wheelchair_core.blocks import BLOCK_S, Decision
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.emulators import EMULATORS

WORD_S, HANGOVER_S = 0.4, 0.32


def word(command, duration_s=0.01, onset_s=0.0):
    """By default it takes next to no time, so that a test can say one in every block."""
    return Decision(command, None, command, 1.0, duration_s, onset_s=onset_s)


def spoken(command):
    """As the recogniser gives a real word, a while after its end."""
    return word(command, WORD_S, WORD_S + HANGOVER_S)


class Chain:
    """A healthy hearing chain, which gives a heartbeat for every block."""

    now = 100.0
    stamp_ns = 10**18

    @property
    def state(self):
        return self.drive.state

    @property
    def text(self):
        return describe(self.state)

    @property
    def verdict(self):
        latest = self.guard.verdicts[-1]
        return latest.outcome, latest.reason

    def block(self, *decisions, age_s=0.05):
        self.wait(BLOCK_S)
        self.stamp_ns += BLOCK_NS
        self.deliver(Heartbeat(self.stamp_ns, age_s, decisions))

    def run(self, seconds):
        for _ in range(round(seconds / BLOCK_S)):
            self.block()

    def say(self, *commands, then=0.0):
        for command in commands:
            self.block(word(command))
        self.run(then)


class Seat(Chain):
    """A drive with no port, ready for a command. `trace` has the velocity at each step."""

    def __init__(self, **settings):
        self.drive = Drive(DriveSettings(**{"awake": True} | settings), lambda: self.now)
        self.guard, self.odometry = self.drive.guard, self.drive.odometry
        self.trace = [REST]
        self.run(1.0)

    @property
    def velocity(self):
        return self.trace[-1]

    def wait(self, seconds):
        self.now += seconds

    def deliver(self, beat):
        self.drive.hear(beat, test_only=False)
        self.step()

    def step(self):
        self.drive.step()
        self.trace.append(self.drive.velocity)

    def silence(self, seconds):
        for _ in range(round(seconds / 0.04)):
            self.wait(0.04)
            self.step()


class Bench(Chain):
    """`wait` lets time pass for the emulator alone, as when the drive is dead or suspended."""

    test_only = False

    def __init__(self, folder: Path, protocol, **settings):
        self.chair = EMULATORS[protocol](folder / "port")
        given = {"port": str(self.chair.port), "protocol": protocol, "state_dir": str(folder)}
        self.settings = DriveSettings(**given | {"awake": True} | settings)
        self.velocities = []
        self.start()

    def start(self):
        link, store = Link(self.settings, lambda: self.now), Store(self.settings.state_dir)
        self.drive = Drive(self.settings, lambda: self.now, self.velocities.append, link, store)
        self.guard = self.drive.guard

    def restart(self):
        self.drive.link.close()
        self.drive.store.close()
        self.start()

    @property
    def fault(self):
        return self.drive.link.fault(self.now)

    def wait(self, seconds):
        for _ in range(pieces := int(seconds / 0.01) + 1):
            self.now += seconds / pieces
            self.chair.poll(self.now)

    def deliver(self, beat):
        self.drive.hear(beat, self.test_only)
        self.drive.step()
        self.chair.poll(self.now)

    def get_moving(self):
        self.run(2.0)
        self.say("forward", then=1.5)
        assert min(self.chair.wheels) > 0.28

    def close(self):
        self.drive.link.close()
        self.drive.store.close()
        self.chair.unplug()
