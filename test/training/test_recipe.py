"""The whole recipe, on a toy set that a formant synthesiser speaks."""

import json
import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import soundfile

pytest.importorskip("torch", reason="needs the dependency group `training`")

from command_recognizer.calibration import Calibration
from command_recognizer.conditions import in_condition
from command_recognizer.embedding import load_embedding
from command_recognizer.network import Network
from command_recognizer.neural import NeuralRecognizer
from command_recognizer.own_words import OwnWords
from command_recognizer.profile import Take
from command_recognizer.settings import RecognizerSettings
from feature_compensator.enhancer import Enhancer
from feature_compensator.settings import CompensatorSettings
from training import encoder, interpolation, neural, recipe, synthesize
from training.manifest import write_manifest
from training.voices import espeak
from wheelchair_core.blocks import RATE, Enhanced, Talker, Voice

# Between them, these have every phone.
SENTENCES = (
    *("the boy took a huge beige chair", "out of my father's shop", "we think young girls"),
    *("would vote for his zoo", "she met a tall man", "who had left right back at the stop"),
)
WORDS = ("left", "right", "stop", "no", "bed")
TOY = recipe.Sizes(0, 8, 24, 2, 2, 8, 600, (2, 2), (2, 2), 2)


def speak(text, path, rng):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, espeak(text, rng), RATE)


def toy_sources(root):
    rng = np.random.default_rng(0)
    for split, reader in (("train", 1), ("dev", 2)):
        texts = {f"{reader}-1-{n}": SENTENCES[n // 3] for n in range(18 if split == "train" else 1)}
        for name, text in texts.items():
            speak(text, root / split / f"sentences/{name}.wav", rng)
        lines = (f"{name} {text.upper()}\n" for name, text in texts.items())
        (root / split / "sentences/1-1.trans.txt").write_text("".join(lines))
        for word in WORDS:
            speak(word, root / split / f"words/{word}/{reader:08x}_nohash_0.wav", rng)
        for word, take in product(WORDS[:2] if split == "train" else (), (1, 2)):
            speak(word, root / split / f"words/{word}/{reader:08x}_nohash_{take}.wav", rng)
        (root / split / "noise/hiss").mkdir(parents=True)
        soundfile.write(root / split / "noise/hiss/a.wav", rng.normal(0, 0.1, 3 * RATE), RATE)
    speak("alexa", root / "phrases/alexa/0.wav", rng)
    for kana in synthesize.JAPANESE:
        speak("my mommy's seashore", root / f"japanese/言葉【{kana}】.wav", rng)
    kinds = ("sentences", "words", "noise")
    sentences, words, noise = (root / "train" / kind for kind in kinds)
    others = root / "phrases", root / "japanese", noise, root
    return recipe.Sources([sentences], words, *others, *(root / "dev" / kind for kind in kinds))


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs the Debian package espeak-ng")
@pytest.mark.filterwarnings("ignore")
def test_the_recipe_makes_every_shipped_file_and_the_product_runs_on_them(tmp_path, monkeypatch):
    """Only the downloads are replaced: Whisper by a narrow random encoder, and Kokoro by eSpeak."""
    monkeypatch.setattr(encoder, "_WIDTH", 32)
    for module in (neural, interpolation):
        monkeypatch.setattr(module, "pretrained", lambda: encoder.Encoder((1536,) * 6))
    monkeypatch.setattr(
        recipe,
        "synthesize",
        lambda _, words, *more: synthesize.synthesize_formant(4, words, more[-1]),
    )
    work, repository = tmp_path / "work", Path(__file__).parents[2]
    recipe.Recipe(toy_sources(tmp_path), TOY, work).run()

    shipped = {path.name for path in repository.glob("src/*/models/*")} | {"manifest.json"}
    assert shipped == set(recipe.PRODUCTS) <= {path.name for path in work.iterdir()}
    assert json.loads((work / "manifest.json").read_text())["dev"]["word"]["clips"] == len(WORDS)
    calibration = Calibration(json.loads((work / "calibration.json").read_text()))
    recognizer = NeuralRecognizer(RecognizerSettings(), Network(work), calibration)
    enhancer, decisions = Enhancer(CompensatorSettings(), work / "enhancer.onnx"), []
    sound = np.random.default_rng(0).normal(0, 0.01, (80, 512)).astype(np.float32)
    for number, samples in enumerate(sound):
        voice = Voice(Talker.RIDER, 0.9, 1) if 20 < number < 35 else Voice(Talker.NOBODY, -0.9, 0)
        decisions += recognizer.process(enhancer.process(Enhanced(voice, samples)))
    assert decisions and all(0 <= each.confidence <= 1 for each in decisions)

    network, rng = Network(work), np.random.default_rng(0)
    takes = [Take(word, espeak(word, rng)) for word in WORDS[:2] for _ in range(2)]
    own = OwnWords(takes, network, lambda _: {"stop": 0}, load_embedding(work / "embedding.npz"))
    assert np.isfinite(own.log_ratios(network(in_condition(takes[0].audio, 20, 0, rng)))).all()


def test_a_speaker_in_two_splits_is_refused(tmp_path):
    (clip := tmp_path / "a.wav").write_bytes(b"sound")
    splits = {"train": {"word": [(clip, "ann")]}, "dev": {"word": [(clip, "ann"), (clip, "")]}}
    with pytest.raises(SystemExit, match="ann"):
        write_manifest(splits, TOY, tmp_path / "manifest.json")
