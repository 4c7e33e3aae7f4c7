"""The real drive on an emulated WHILL, feeding a board as the nodes would, in simulated time."""

import json

import numpy as np

from drive.bench import Bench, word
from wheel_controller.readings import Mount
from wheel_controller.state import Hold
from wheelchair_core.blocks import BLOCK_S, Decision, Localization, Talker, Voice
from wheelchair_core.geometry import load_array
from wheelchair_core.ros.names import DRIVER, HEARING_NODES
from wheelchair_display.board import Board
from wheelchair_display.cues import Cues
from wheelchair_display.view import view
from wheelchair_display.wording import load_wording

ARRAY = load_array("paper")


class Chair(Bench):
    """`chair` is the emulator, and `tones` are those that have been due. The nodes in `dead` are
    silent, and so is the drive while `reporting` is false. With a `world`, it has a scanner."""

    def __init__(self, folder, language="en", world=None, dead=(), **settings):
        super().__init__(
            folder, "whill", **{"awake": False, "scan": "scan" * bool(world)} | settings
        )
        self.wording, self.world, self.board = load_wording(language), world, Board(ARRAY, self.now)
        self.dead, self.reporting, self.tones = set(dead), True, []
        self.talker, self.failed, self.bad_channels, self.levels = Talker.NOBODY, (), [], [-45] * 8
        self._cues, self._reported = Cues(self.board, self.wording, self.now), {}
        self.run(1.5)

    def view(self):
        return view(self.board, self.wording, self.now)

    @property
    def banner(self):
        """Its headline, detail and advice."""
        return tuple(self.view()["banner"].values())[1:]

    @property
    def latest(self):
        """The last thing heard, what it did, and why."""
        heard = self.view()["heard"][0]
        return heard["word"], heard["did"], heard["why"]

    @property
    def effects(self):
        return {each["word"]: each["effect"] for each in self.view()["words"]}

    def say(self, *commands, then=0.7):
        for command in commands:
            self.block(Decision(**vars(word(command)) | {"word": self.wording.word(command)}))
            self.run(then)

    def mumble(self, rejection, word=""):
        self.block(Decision(rejection=rejection, word=word, duration_s=0.4, lone=True))

    def get_moving(self):
        self.say("wake", "forward")
        self.run(1.0)
        assert min(self.chair.wheels) > 0.1, self.text

    def lock(self, engaged):
        self.drive.latch(Hold.LOCK, engaged)
        return True

    def finish(self):
        self.drive.close(self.wait)
        self.board.follow(self.state, self.now)

    def deliver(self, beat):
        if self.world:
            self.world.advance(self.chair.wheels.velocity(0.496), self.world.now + BLOCK_S)
            if scan := self.world.scan():
                self.drive.senses.scan("scan", scan, Mount(), 0.0, self.now)
        if self._report_hearing():
            self.drive.hear(beat, False)
        self.drive.step()
        self.chair.poll(self.now)
        if self.reporting:
            odometry = self.drive.odometry
            self.board.follow(self.state, self.now)
            self.board.reckon((odometry.x, odometry.y, odometry.heading))
        if tone := self._cues.due(self.now):
            self.tones.append(tone)

    def _report_hearing(self):
        """Each node reports on a change and once a second. Returns whether audio gets through."""
        fed = bool(self.levels) and len(self.bad_channels) < 2
        for node in HEARING_NODES:
            fed &= node not in self.dead
            if node == "sound_localizer" and fed:
                noises, mouth = np.radians([[-60.0, 10.0]]), np.array([0.08, 0.05, 1.1])
                where = Localization(Voice(self.talker, 0, 0), mouth, noises, self.failed)
                self.board.locate(where, self.now)
            healthy = fed and not (node == "sound_localizer" and self.failed)
            was, at = self._reported.get(node, (None, 0))
            if node not in self.dead and (healthy != was or self.now > at + 1):
                self._reported[node] = healthy, self.now
                readings = {"levels_db": self.levels, "bad_channels": self.bad_channels}
                values = {key: json.dumps(v) for key, v in readings.items() if node == DRIVER}
                self.board.health.report(node, healthy, "for people", values, self.now)
        return fed
