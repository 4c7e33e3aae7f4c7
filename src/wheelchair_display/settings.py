"""The display's settings."""

from dataclasses import dataclass

from wheelchair_core.settings import ArraySettings, setting

DISPLAY = "display"  # the node and its executable
HOST, DEFAULT_PORT = "127.0.0.1", 8420


@dataclass(frozen=True)
class DisplaySettings(ArraySettings):
    page: bool = setting(True, "Serve the page.", fixed=True)
    display_port: int = setting(
        DEFAULT_PORT, "The page's port on this computer.", limits=(1024, 65535), fixed=True
    )
    tones: bool = setting(True, "Play the tones on the default loudspeaker.")
    volume: float = setting(0.3, "Of the tones, as a share of full scale.", limits=(0.01, 1.0))


def address(port: int) -> str:
    return f"http://{HOST}:{port}/"
