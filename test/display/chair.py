"""The real guard feeding a board as the nodes would, on a clock that the test moves."""

import numpy as np

from wheel_controller.guard import Guard, Heartbeat
from wheel_controller.odometry import Odometry
from wheel_controller.settings import DriveSettings
from wheelchair_core.blocks import BLOCK_S, Decision, Localization, Talker, Voice
from wheelchair_core.geometry import load_array
from wheelchair_core.ros.stamps import BLOCK_NS
from wheelchair_display.board import Board, Pose, Status
from wheelchair_display.cues import Cues
from wheelchair_display.view import view

ARRAY = load_array("paper")


class Chair:
    """`tones` are those that have been due. Clear `hearing` or `driving` to silence those nodes."""

    def __init__(self, hearing=True, **settings):
        self.now, self.stamp_ns, self.tones = 0.0, 0, []
        self.guard, self.board = Guard(DriveSettings(**settings), 0.0), Board()
        self.hearing, self.driving, self.talker, self.failed = hearing, True, Talker.NOBODY, ()
        self._cues, self._odometry, self._state = Cues(self.board, 0.0), Odometry(), ""
        self.wait(1)

    def view(self):
        return view(self.board, ARRAY, self.now)

    def say(self, *commands, word="", then=0.6):
        self._block([Decision(command, word=word or command) for command in commands])
        self.wait(then)

    def ignore(self, rejection, word=""):
        self._block([Decision(rejection=rejection, word=word)])

    def wait(self, seconds):
        for _ in range(round(seconds / BLOCK_S)):
            self._block([])

    def _block(self, decisions):
        self.now += BLOCK_S
        self.stamp_ns += BLOCK_NS
        if self.hearing:
            self._hear(decisions)
        if self.driving:
            self._drive()
        if tone := self._cues.due(self.now):
            self.tones.append(tone)

    def _hear(self, decisions):
        self.guard.hear(Heartbeat(self.stamp_ns, BLOCK_S, tuple(decisions)), self.now)
        self.board.hear(decisions, self.now)
        noises, mouth = np.radians([[-60.0, 10.0]]), np.array([0.08, 0.05, 1.1])
        where = Localization(Voice(self.talker, 0, 0), mouth, noises, self.failed)
        self.board.locate(where, self.now)
        self._report("mic_array_driver", "", levels_db=[-45] * 8)
        warning = f"microphone {self.failed[0]} has failed" if self.failed else ""
        area = {"area_min": ARRAY.area_min.tolist(), "area_max": ARRAY.area_max.tolist()}
        self._report("sound_localizer", warning, **area)

    def _drive(self):
        guard, odometry = self.guard, self._odometry
        odometry.velocity = guard.step(self.now)
        odometry.advance(BLOCK_S)
        pose = Pose(odometry.x, odometry.y, odometry.heading)
        self.board.reckon(pose, odometry.velocity, self.now)
        names = "doing", "stopped_by", "awake", "pace", "faults"
        values = {name: getattr(guard, name) for name in names}
        values |= {"hold": guard.hold or "", "odometry": "open loop", "track_width": 0.5}
        if guard.state != self._state or not self.board.status("wheel_controller", self.now + 1.5):
            self._state = guard.state
            self._report("wheel_controller", guard.state if guard.hold else "", **values)

    def _report(self, node, warning, **values):
        texts = {name: str(value) for name, value in values.items()}
        self.board.report(node, Status(self.now, not warning, warning, texts))
