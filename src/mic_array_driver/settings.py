"""The microphone driver's settings."""

from dataclasses import dataclass
from pathlib import Path

from wheelchair_core.settings import ArraySettings, setting

_TOPIC = "topic:"


@dataclass(frozen=True)
class DriverSettings(ArraySettings):
    input: str = setting(
        "",
        "A recording, part of a sound card's name, or `topic:NAMESPACE` for the `audio_stamped` "
        "and `audio_info` of another node. Empty for the default sound card.",
    )
    muted_db: float = setting(
        -95.0,
        "A microphone below this level is dead. Two such stop the chair. Set it above what the "
        "array gives with its mute button pressed, and below a quiet room.",
        unit="dBFS",
        limits=(-140.0, -40.0),
    )
    overload_db: float = setting(
        -8.0,
        "A microphone above this level gives noise, as it does with a wrong sample format. Two "
        "such stop the chair.",
        unit="dBFS",
        limits=(-30.0, -6.0),
    )

    @property
    def namespace(self) -> str | None:
        """Where another node publishes the audio, if that is the input."""
        return self.input.removeprefix(_TOPIC) if self.input.startswith(_TOPIC) else None

    @property
    def recording(self) -> Path | None:
        """The file to play, if the input is a file or is spelt like one."""
        path = Path(self.input).expanduser()
        is_file = path.is_file() or "/" in self.input or path.suffix[1:2].isalpha()
        return path if is_file and self.namespace is None else None
