"""An eight-channel sound card, made with PulseAudio, that PortAudio reaches through ALSA."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Thread
from typing import Any

import numpy as np

from wheelchair_core.blocks import BLOCK, RATE, Real
from wheelchair_sim.testing.microphone import CHANNELS, Sound
from wheelchair_sim.testing.processes import wait_for

NAME = "armrests"
PACKAGES = "libportaudio2, libasound2-plugins, pulseaudio and pulseaudio-utils"
_ALSA_ORDER = "front-left,front-right,rear-left,rear-right,front-center,lfe,side-left,side-right"
_FRAME_BYTES = 4 * CHANNELS


def can_make_card() -> bool:
    return all(map(shutil.which, ("pulseaudio", "pacat")))


class Card:
    """`environment` makes it the only sound card, under the name `NAME`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = dict.fromkeys(
            ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder)
        )
        self.environment["PULSE_SERVER"] = f"unix:{folder}/socket"

    @contextmanager
    def plugged(
        self, audio: Real | None = None, rate: int = RATE, other_cards: str = ""
    ) -> Iterator[Callable[..., None]]:
        """Gives a function that plays `audio` (sample, 8), or another sound, into it once."""
        device = f"pcm.{NAME} {{ type pulse; device array.monitor }}"
        (self.folder / ".asoundrc").write_text(f"{other_cards}\n{device}\n")
        (self.folder / "socket").unlink(missing_ok=True)
        modules = (
            f"--load=module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1",
            f"--load=module-null-sink sink_name=array format=float32le rate={rate} "
            f"channels={CHANNELS} channel_map={_ALSA_ORDER} norewinds=1",
        )
        with ExitStack() as stack:
            options = "-n", "--exit-idle-time=-1", "--use-pid-file=no"
            self.start(stack, "pulseaudio", *options, *modules)
            wait_for((self.folder / "socket").exists, 20, "PulseAudio")

            def play(sound: Real | None = audio) -> None:
                path = stack.enter_context(NamedTemporaryFile(dir=self.folder)).name
                np.asarray(sound, "<f4").tofile(path)
                self.start(stack, *_pacat("array", rate), path)

            yield play

    def start(self, stack: ExitStack, *words: str, **pipes: Any) -> subprocess.Popen[bytes]:
        environment = os.environ | self.environment
        process = subprocess.Popen(words, env=environment, stderr=subprocess.DEVNULL, **pipes)
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process


class CardMicrophone(Sound):
    """Streams into a plugged card until `stack` closes, and sees when a chosen sample arrives."""

    def __init__(self, card: Card, stack: ExitStack) -> None:
        super().__init__()
        self.marked_at: float | None = None
        self._mark: tuple[Real, int] | None = None
        self._marked_frame = b""
        pipe = subprocess.PIPE
        playing = *_pacat("array"), "--latency-msec=100"
        self._input = card.start(stack, *playing, stdin=pipe, bufsize=0).stdin
        watching = *_pacat("array.monitor"), "--record", "--latency-msec=4"
        self._output = card.start(stack, *watching, stdout=pipe, bufsize=0).stdout
        for work in (self._feed, self._watch):
            Thread(target=work, daemon=True).start()

    def play_marked(self, blocks: list[Real], sample: int) -> None:
        """`marked_at` becomes the time on the steady clock at which the card has that sample."""
        self.marked_at, self._mark = None, (blocks[sample // BLOCK], sample % BLOCK)
        self.play(blocks)

    def _feed(self) -> None:
        assert self._input
        with suppress(BrokenPipeError):
            while True:
                queued, mark = self.queued, self._mark
                is_marked = mark and queued and queued[0] is mark[0]
                block = self.next_block().astype("<f4")
                if mark and is_marked:
                    self._marked_frame = block[mark[1]].tobytes()  # Its dither makes it unique.
                self._input.write(block.tobytes())

    def _watch(self) -> None:
        assert self._output
        data = b""
        while more := self._output.read(2**16):
            now, data = time.monotonic(), data[1 - _FRAME_BYTES :] + more
            if self._marked_frame and (start := data.find(self._marked_frame)) >= 0:
                self.marked_at = now - (len(data) - start) / _FRAME_BYTES / RATE


def _pacat(device: str, rate: int = RATE) -> tuple[str, ...]:
    layout = "--format=float32le", f"--rate={rate}", f"--channels={CHANNELS}"
    return "pacat", f"--device={device}", *layout, "--no-remap", "--no-remix"
