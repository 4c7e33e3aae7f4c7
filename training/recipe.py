"""The recipe's steps, in order. Each leaves its result in the work folder, and is not repeated."""

import logging
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, groupby
from pathlib import Path

from training import corpus
from training.acoustics import measure_rooms
from training.alignment import align_corpus, read_alignments
from training.calibration import fit_calibration
from training.calibration_scenes import DevSpeech, render_scenes
from training.competitors import list_competitors
from training.embedding import train_embedding
from training.enhancer import load_enhancer, train_enhancer
from training.examples import Examples
from training.hmm import train_hmm
from training.manifest import write_manifest
from training.neural import export, fine_tune
from training.splice import splice
from training.synthesize import synthesize, synthesize_formant
from training.talkers import hear_scenes, train_talkers
from wheelchair_core.blocks import Real
from wheelchair_core.cepstrum import FRAME, STEP
from wheelchair_core.clips import find_clips, read_clip, trimmed
from wheelchair_core.hmm import load_hmm

# What the recipe makes, and where each is shipped.
PRODUCTS = {
    "manifest.json": "training",
    "hmm.npz": "src/wheelchair_core/models",
    "talkers.onnx": "src/sound_localizer/models",
    "enhancer.onnx": "src/feature_compensator/models",
    "phones.onnx": "src/command_recognizer/models",
    "competitors.npz": "src/command_recognizer/models",
    "embedding.npz": "src/command_recognizer/models",
    "calibration.json": "src/command_recognizer/models",
}
_TALKERS = 900  # So many sentences make the babble and the talk in simulated scenes.


@dataclass(frozen=True)
class Sources:
    """The folders of public data, as docs/model.md describes them."""

    sentences: list[Path]
    words: Path
    phrases: Path
    japanese: Path
    noise: Path
    voices: Path
    dev_sentences: Path
    dev_words: Path
    dev_noise: Path


@dataclass(frozen=True)
class Sizes:
    """How much of everything is made. docs/model.md has the sizes behind the shipped models."""

    synthetic_words: int = 6000
    formant_words: int = 2400
    spliced_words: int = 30_000
    rooms: int = 640
    enhancer_steps: int = 700
    phone_steps: int = 19_000
    batch_frames: int = 2400
    talker_scenes: tuple[int, ...] = (400, 1000, 4000)  # in each round
    talker_steps: tuple[int, ...] = (600, 1500, 5000)
    calibration_scenes: int = 480


class Recipe:
    def __init__(self, sources: Sources, sizes: Sizes, work: Path) -> None:
        self._sources, self._sizes, self._work = sources, sizes, work
        work.mkdir(parents=True, exist_ok=True)

    def run(self) -> None:
        self._step("manifest.json", self._write_manifest)
        self.synthesize()
        self.prepare()
        self.train_talker_model()
        self.train_phone_model()
        self.train_embedding()
        self.calibrate()

    def install(self, repository: Path) -> None:
        for name, folder in PRODUCTS.items():
            shutil.copy(self._work / name, repository / folder)

    def synthesize(self) -> None:
        sources, sizes, words = self._sources, self._sizes, self._words
        kana = sorted({*corpus.readings(sources.japanese).values()})
        self._step("formant", partial(synthesize_formant, sizes.formant_words, words))
        numbers = range(sizes.synthetic_words)
        synthesize(numbers, words, kana, sources.voices, self._work / "synthetic")

    def prepare(self) -> None:
        """Decode the real speech, measure the rooms, and align the speech."""
        self._step("real.json", lambda path: corpus.store(self.real_clips(), path))
        self._step(
            "rooms.npz", lambda p: measure_rooms(self._noises, self._talk, self._sizes.rooms, p)
        )
        self._step("hmm.npz", lambda path: train_hmm(self._real, self._work / "rooms.npz", path))
        self._step("real-phones.npz", lambda path: self._align(self._real, path))

    def train_phone_model(self) -> None:
        self._step("made.json", self._make_words)
        self._step("made-phones.npz", lambda p: self._align(corpus.Speech(self._work / "made"), p))
        speech = corpus.Speech(self._work / "real", self._work / "made")
        alignments = [self._work / f"{name}-phones.npz" for name in ("real", "made")]
        examples = Examples(speech, alignments, self._work / "rooms.npz")
        self._step("competitors.npz", lambda path: list_competitors(speech, examples, path))
        self._step(
            "enhancer.onnx", lambda p: train_enhancer(examples, self._sizes.enhancer_steps, p)
        )

        def train(path: Path) -> None:
            enhancer, checkpoint = load_enhancer(self._work / "enhancer"), self._work / "encoder.pt"
            sizes = self._sizes
            fine_tune(examples, enhancer, sizes.phone_steps, sizes.batch_frames, checkpoint)
            export(checkpoint, path)

        self._step("phones.onnx", train)

    def train_embedding(self) -> None:
        """It is fitted to the phone model's middle layer, so it is made anew with that model."""
        folders = self._sources.words, self._sources.japanese, self._work
        self._step("embedding.npz", partial(train_embedding, *folders))

    def train_talker_model(self) -> None:
        heard, model, first = [], None, 0
        for scenes, steps in zip(self._sizes.talker_scenes, self._sizes.talker_steps, strict=True):
            seeds, first = range(first, first + scenes), first + scenes
            heard.append(self._work / f"scenes-{first}.npz")
            self._step(heard[-1].name, partial(self._hear_scenes, seeds, model))
            model = self._work / f"talkers-{first}.onnx"
            self._step(model.name, partial(train_talkers, heard, steps))
        shutil.copy(model, self._work / "talkers.onnx")

    def calibrate(self) -> None:
        """On the development data, which no network has heard."""
        sources, work = self._sources, self._work

        def render(path: Path) -> None:
            words = [(p.parent.name, trimmed(read_clip(p))) for p in find_clips(sources.dev_words)]
            talk = [trimmed(read_clip(each)) for each in find_clips(sources.dev_sentences)]
            speech, noises = DevSpeech(words, talk), _read_noises(sources.dev_noise)
            render_scenes(
                self._sizes.calibration_scenes, speech, noises, work / "talkers.onnx", path
            )

        self._step("calibration-scenes.pickle", render)
        self._step("calibration.json", partial(fit_calibration, work))

    def real_clips(self) -> Iterable[corpus.Clip]:
        sources = self._sources
        return chain(
            *map(corpus.sentences, sources.sentences),
            corpus.words(sources.words),
            corpus.phrases(sources.phrases),
            corpus.japanese(sources.japanese),
        )

    def _step(self, result: str, make: Callable[[Path], None]) -> None:
        if not (self._work / result).exists():
            logging.info("making %s", result)
            make(self._work / result)

    def _write_manifest(self, path: Path) -> None:
        sources, train = self._sources, defaultdict(list)
        for clip in self.real_clips():
            train[clip.kind].append((clip.path, clip.speaker))
        train["noise"] = [(each, "") for each in find_clips(sources.noise)]
        dev = {
            "sentence": [
                (each, corpus.reader_of(each)) for each in find_clips(sources.dev_sentences)
            ],
            "word": [(each, corpus.speaker_of(each)) for each in find_clips(sources.dev_words)],
            "noise": [(each, "") for each in find_clips(sources.dev_noise)],
        }
        write_manifest({"train": train, "dev": dev}, self._sizes, path)

    def _make_words(self, path: Path) -> None:
        words, sizes, work = self._words, self._sizes, self._work
        splice(self._real, work / "real-phones.npz", words, sizes.spliced_words, work / "spliced")
        kinds = ("synthetic", "formant", "spliced")
        corpus.store(chain(*(corpus.made(work / kind, kind) for kind in kinds)), path)

    def _hear_scenes(self, seeds: range, model: Path | None, path: Path) -> None:
        words = []
        for number, (phones, _) in enumerate(read_alignments(self._work / "real-phones.npz")):
            if self._real.kinds[number] != "sentence" and phones.any():
                first, last = phones.nonzero()[0][[0, -1]]
                if self._real.kinds[number] == "word" or number % 4 == 0:
                    words.append(self._real.audio(number, slice(first * STEP, last * STEP + FRAME)))
        hear_scenes(seeds, self._noises, words, self._talk, model, path)

    def _align(self, speech: corpus.Speech, path: Path) -> None:
        align_corpus(speech, load_hmm(self._work / "hmm.npz"), path)

    @cached_property
    def _real(self) -> corpus.Speech:
        return corpus.Speech(self._work / "real")

    @cached_property
    def _words(self) -> list[str]:
        texts = (corpus.transcripts(folder).values() for folder in self._sources.sentences)
        return sorted(set(chain(*chain(*texts))))

    @cached_property
    def _noises(self) -> list[list[Real]]:
        return _read_noises(self._sources.noise)

    @cached_property
    def _talk(self) -> list[Real]:
        sentences = [number for number, kind in enumerate(self._real.kinds) if kind == "sentence"]
        return [self._real.audio(number) for number in sentences[:: len(sentences) // _TALKERS + 1]]


def _read_noises(folder: Path) -> list[list[Real]]:
    """The clips of each kind of noise."""
    kinds = groupby(find_clips(folder), lambda path: path.parent)
    return [[*map(read_clip, paths)] for _, paths in kinds]
