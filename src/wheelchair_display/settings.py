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
    language: str = setting("en", "The recogniser's vocabulary, to show its words.", fixed=True)
    voice: str = setting("", "The recogniser's voice profile, if it has one.", fixed=True)
    display_language: str = setting(
        "",
        "The page's language: `en`, `ja`, or a file of your own. Empty for the vocabulary's.",
        fixed=True,
    )


def address(port: int) -> str:
    return f"http://{HOST}:{port}/"
