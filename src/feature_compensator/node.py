"""enhanced -> cepstra"""

from typing import Any

from wheelchair_voice.msg import Cepstra, Enhanced

from feature_compensator.settings import CompensatorSettings
from feature_compensator.stage import make_compensator
from wheelchair_core.ros.messages import pack_cepstra, unpack_enhanced
from wheelchair_core.ros.node import QUEUE
from wheelchair_core.ros.stage_node import StageNode


class Node(StageNode[CompensatorSettings, Any]):
    def __init__(self) -> None:
        super().__init__(
            "feature_compensator", CompensatorSettings, make_compensator, Cepstra, "cepstra"
        )
        self.create_subscription(Enhanced, "enhanced", self._on_enhanced, QUEUE)

    def _on_enhanced(self, enhanced: Enhanced) -> None:
        self.follows_a_break(enhanced)
        self.pass_on(pack_cepstra(self.stage.process(unpack_enhanced(enhanced))), enhanced)
