"""cepstra -> hearing, for every block, and decisions, for those blocks that have any"""

from typing import Any

from wheelchair_voice.msg import Cepstra, Hearing

from command_recognizer.settings import RecognizerSettings
from command_recognizer.stage import make_recognizer
from wheelchair_core.blocks import Decision
from wheelchair_core.ros.messages import pack_decisions, unpack_cepstra
from wheelchair_core.ros.node import QUEUE
from wheelchair_core.ros.stage_node import StageNode


class Node(StageNode[RecognizerSettings, Any]):
    def __init__(self) -> None:
        super().__init__(
            "command_recognizer", RecognizerSettings, make_recognizer, Hearing, "hearing"
        )
        self._decisions = self.create_publisher(Hearing, "decisions", QUEUE)
        self.create_subscription(Cepstra, "cepstra", self._on_cepstra, QUEUE)

    def _on_cepstra(self, cepstra: Cepstra) -> None:
        if self.follows_a_break(cepstra):
            self.stage.interrupt()
        decisions = self.stage.process(unpack_cepstra(cepstra))
        hearing = pack_decisions(decisions)
        self.pass_on(hearing, cepstra)
        if decisions:
            self._decisions.publish(hearing)
        for decision in decisions:
            self.get_logger().info(_describe(decision))


def _describe(decision: Decision) -> str:
    if decision.command:
        return f'heard "{decision.command}"'
    sound = f'something like "{decision.word}"' if decision.word else "a sound"
    return f"ignored {sound}: {decision.rejection}"
