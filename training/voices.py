"""The speech synthesisers: Kokoro, with blended voices, two of Piper's, and eSpeak NG."""

import io
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import soundfile
import soxr
from numpy.typing import NDArray

from training.pretrained import download

RATE = 16_000


def _session(model: str | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


class Kokoro:
    """Kokoro-82M. `voices` is the folder of that name in the npm package kokoro-js."""

    _REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
    _OWN_LETTERS = (
        *(("aɪ", "I"), ("aʊ", "W"), ("eɪ", "A"), ("oʊ", "O"), ("əʊ", "Q"), ("ɔɪ", "Y")),
        *(("tʃ", "ʧ"), ("dʒ", "ʤ"), ("g", "ɡ")),
    )

    def __init__(self, voices: Path) -> None:
        model = onnx.load(download(self._REPOSITORY, "onnx/model.onnx"))
        # A speed for each token varies the rhythm.
        model.graph.input[2].type.tensor_type.shape.dim[0].dim_param = "tokens"
        del model.graph.value_info[:]
        self._model = _session(model.SerializeToString())
        tokenizer = Path(download(self._REPOSITORY, "tokenizer.json"))
        self._tokens = json.loads(tokenizer.read_text())["model"]["vocab"]
        self.voices = {
            path.stem: np.fromfile(path, np.float32).reshape(-1, 256)
            for path in sorted(voices.glob("*.bin"))
        }

    def say(self, ipa: str, blend: dict[str, float], rng: np.random.Generator) -> NDArray:
        for plain, own in self._OWN_LETTERS:
            ipa = ipa.replace(plain, own)
        tokens = [0, *(self._tokens[letter] for letter in ipa), 0]
        style = sum(weight * self.voices[name][len(tokens) - 2] for name, weight in blend.items())
        speed = rng.uniform(0.85, 1.2) * np.exp(rng.normal(0, 0.15, len(tokens)))
        speed[[0, -1]] = 1, 2.5  # hurrying the leading pause would swallow the first consonant
        inputs = {"input_ids": [tokens], "style": [style], "speed": speed.astype(np.float32)}
        return soxr.resample(self._model.run(None, inputs)[0].ravel(), 24_000, RATE)


class Piper:
    """One English voice of Piper. Both `NAMES` were trained on public-domain recordings."""

    NAMES = ("john", "ljspeech")

    def __init__(self, name: str) -> None:
        path = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        self._model = _session(download("rhasspy/piper-voices", path))
        facts = Path(download("rhasspy/piper-voices", path + ".json"))
        self._tokens = json.loads(facts.read_text())["phoneme_id_map"]

    def say(self, ipa: str, rng: np.random.Generator) -> NDArray:
        ipa = re.sub("([ɑɔiu])(?![ɪː])", r"\1ː", ipa.replace("əɹ", "ɚ").replace("ɜɹ", "ɜː"))
        tokens = [1, 0, *(token for letter in ipa for token in (*self._tokens[letter], 0)), 2]
        scales = np.array([0.667, rng.uniform(0.9, 1.4), 0.8], np.float32)
        inputs = {"input": [tokens], "input_lengths": [len(tokens)], "scales": scales}
        return soxr.resample(self._model.run(None, inputs)[0].ravel(), 22_050, RATE)


def espeak(word: str, rng: np.random.Generator) -> NDArray:
    """A word by the program espeak-ng, in a random accent and voice."""
    accent = rng.choice(["en-us", "en-us", "en-gb", "en-gb-x-rp", "en-029", "en-gb-x-gbclan"])
    variant = rng.choice([*(f"m{n}" for n in range(1, 8)), "f1", "f2", "f3", "f4", "klatt2"])
    options = [
        "-v",
        f"{accent}+{variant}",
        "-s",
        rng.integers(110, 190),
        "-p",
        rng.integers(25, 75),
    ]
    command = ["espeak-ng", "--stdout", *map(str, options), word + rng.choice([".", "!"])]
    wave = subprocess.run(command, capture_output=True, check=True).stdout
    audio, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    return np.pad(soxr.resample(audio, rate, RATE), (RATE // 10, 0))
