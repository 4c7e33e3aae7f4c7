"""The four hearing stages, chained without ROS."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from beamformer.stage import Beamformer
from command_recognizer.stage import make_recognizer
from feature_compensator.stage import make_compensator
from sound_localizer.stage import make_localizer
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK_S, Decision, Localization, Real
from wheelchair_core.geometry import load_array
from wheelchair_core.recording import read_blocks

NodeSettings = Mapping[str, Any]  # each node's settings by its name, from `load_settings`


class Chain:
    """`localization` is that of the last block."""

    localization: Localization | None = None

    def __init__(self, settings: NodeSettings) -> None:
        self._localizer = make_localizer(settings["sound_localizer"])
        self._beamformer = Beamformer(settings["beamformer"])
        self._compensator = make_compensator(settings["feature_compensator"])
        self._recognizer = make_recognizer(settings["command_recognizer"])

    def interrupt(self) -> None:
        """Blocks were lost before the next one."""
        self._recognizer.interrupt()

    def process(self, audio: Real) -> list[Decision]:
        self.localization = self._localizer.process(audio)
        enhanced = self._beamformer.process(audio, self.localization)
        return self._recognizer.process(self._compensator.process(enhanced))


def hearing_settings(args: Namespace, method: str | None) -> NodeSettings:
    """From `--config` and the options that override it."""
    given = {name: getattr(args, name) for name in ("array", "language", "voice")}
    return load_settings(args.config, given | {"method": method})


def channels(settings: NodeSettings) -> int:
    return load_array(settings["sound_localizer"].array).channels


def decisions(path: Path, settings: NodeSettings) -> list[tuple[float, Decision]]:
    """Each decision about a recording, with the seconds of audio consumed when it was made."""
    chain = Chain(settings)
    return [
        (round(count * BLOCK_S, 3), decision)
        for count, audio in enumerate(read_blocks(path, channels(settings)), 1)
        for decision in chain.process(audio)
    ]
