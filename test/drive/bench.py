"""The guard, and the whole drive on an emulator's terminal, in simulated time."""

from pathlib import Path

from wheel_controller.drive import Drive
from wheel_controller.guard import Guard, Heartbeat
from wheel_controller.latches import Latches
from wheel_controller.link import Link
from wheel_controller.motion import REST
from wheel_controller.odometry import Odometry
from wheel_controller.settings import DriveSettings
from wheelchair_core.blocks import BLOCK_S, Decision
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_sim.emulators import EMULATORS

WORD_S = 0.4


def word(command):
    return Decision(command=command, word=command, confidence=1.0, duration_s=WORD_S)


class Chain:
    """A healthy hearing chain, which gives a heartbeat for every block."""

    now = 100.0
    stamp_ns = 10**18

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
    """A guard that is ready for a command. `trace` has the velocity at each step."""

    def __init__(self, **settings):
        self.guard = Guard(DriveSettings(**{"awake": True} | settings), self.now)
        self.odometry = Odometry()
        self.trace = [REST]
        self.run(1.0)

    @property
    def velocity(self):
        return self.trace[-1]

    def wait(self, seconds):
        self.now += seconds
        self.odometry.advance(seconds)

    def deliver(self, beat):
        self.guard.hear(beat, self.now)
        self.step()

    def step(self):
        self.odometry.velocity = self.guard.step(self.now)
        self.trace.append(self.odometry.velocity)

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
        link, latches = Link(self.settings, lambda: self.now), Latches(self.settings.state_dir)
        self.drive = Drive(self.settings, lambda: self.now, self.velocities.append, link, latches)

    def restart(self):
        self.drive.link.close()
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
        self.chair.unplug()
