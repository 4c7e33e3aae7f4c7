"""Measurements of the product. Each module's first lines give its command."""

import sys
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("wheelchair-voice"))
