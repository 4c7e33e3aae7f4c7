"""The default sound output, played from a thread of its own so that it delays nothing else."""

from queue import SimpleQueue
from threading import Lock, Thread

from wheelchair_display.tones import Tone, waveform

_LAST_TONE_S = 2.0


def has_loudspeaker() -> bool:
    try:
        import sounddevice  # here, since it raises on a machine without PortAudio
    except OSError:
        return False
    return sounddevice.default.device["output"] >= 0


class Loudspeaker:
    """Open only while it plays. `problem` is why the last tone could not be played.

    To find a card that has come back, PortAudio must be started afresh, which frees every stream of
    the process. If a microphone shares the process, that is left to it, and it must not do so while
    the loudspeaker holds the lock `playing`.
    """

    def __init__(self, playing: "Lock | None" = None) -> None:
        self.problem = ""
        self._alone, self._playing = playing is None, playing or Lock()
        self._waiting: SimpleQueue[tuple[Tone, float] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def play(self, tone: Tone, volume: float) -> None:
        """At most one tone waits, since a late one would seem to answer a later word."""
        if self._waiting.empty():
            self._waiting.put((tone, volume))

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(_LAST_TONE_S)

    def _serve(self) -> None:
        import sounddevice

        while request := self._waiting.get():
            tone, volume = request
            try:
                if self.problem and self._alone:
                    sounddevice._terminate()
                    sounddevice._initialize()
                with self._playing, sounddevice.OutputStream(channels=1, dtype="float32") as stream:
                    stream.write(volume * waveform(tone, round(stream.samplerate)))
                self.problem = ""
            except sounddevice.PortAudioError as error:
                self.problem = f"no tones: the loudspeaker is missing or busy ({error})"
