"""A virtual sound card, whose microphone hears what its loudspeaker plays."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from wheelchair_core.blocks import RATE
from wheelchair_sim.testing.processes import wait_for


@contextmanager
def sound_server(folder, record=False):
    """Gives the environment that makes it the default. With `record`, all that it plays goes to
    the file `played`."""
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        pytest.skip("this needs the Debian packages pulseaudio and pulseaudio-utils")
    (folder / "socket").unlink(missing_ok=True)
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }")
    environment = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder))
    environment["PULSE_SERVER"] = f"unix:{folder}/socket"
    with ExitStack() as stack:

        def start(*words, **options):
            process = subprocess.Popen(words, env=os.environ | environment, **options)
            stack.callback(process.wait)
            stack.callback(process.kill)

        start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"),
            "--load=module-null-sink sink_name=speaker rate=48000 channels=1 norewinds=1",
            f"--load=module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
        )
        wait_for((folder / "socket").exists, 20, "PulseAudio")
        if record:
            layout = "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=50"
            played = stack.enter_context((folder / "played").open("wb"))
            start("parec", "--device=speaker.monitor", *layout, stdout=played)
        yield environment
