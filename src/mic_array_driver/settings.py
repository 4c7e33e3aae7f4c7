"""The microphone driver's settings."""

from dataclasses import dataclass
from pathlib import Path

from wheelchair_core.errors import UserError
from wheelchair_core.settings import ArraySettings, setting

_TOPIC = "topic:"


@dataclass(frozen=True)
class DriverSettings(ArraySettings):
    input: str = setting(
        "",
        "A recording or bag, part of a sound card's name, or `topic:NAMESPACE` for the "
        "`audio_stamped` and `audio_info` of another node. Empty for the default sound card.",
        fixed=True,
    )
    channel_map: str = setting(
        "",
        'For a sound card or a topic: the channel of each microphone in turn, from 0, such as "1 2 '
        '3 4" for a ReSpeaker USB. Empty for the first channels in order.',
        fixed=True,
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

    def inputs(self, microphones: int) -> list[int]:
        """The input's channel for each of so many microphones."""
        words = self.channel_map.replace(",", " ").split()
        inputs = [int(word) for word in words if word.isdecimal()]
        if words and not len(words) == len(set(inputs)) == microphones:
            raise UserError(
                f"channel_map must be {microphones} different channel numbers, one for each "
                f"microphone, not {self.channel_map!r}"
            )
        return inputs or list(range(microphones))

    @property
    def namespace(self) -> str | None:
        """Where another node publishes the audio, if that is the input."""
        return self.input.removeprefix(_TOPIC) if self.input.startswith(_TOPIC) else None

    @property
    def recording(self) -> Path | None:
        """The file or bag to play, if the input is one or is spelt like one."""
        path = Path(self.input).expanduser()
        is_path = path.exists() or "/" in self.input or path.suffix[1:2].isalpha()
        return path if self.input and is_path and self.namespace is None else None
