"""Starting the installed command, and waiting for what it does. This needs no ROS."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

COMMAND = str(Path(sys.executable).with_name("wheelchair-voice"))


def command(*arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    """Run `wheelchair-voice` to its end."""
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


def wait_for(condition: Callable[[], object], seconds: float, what: object) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"no sign of this within {seconds} s: {what}")
        time.sleep(0.01)
