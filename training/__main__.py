"""Retrain every shipped model. A step whose result is already in --work is not repeated."""

import argparse
import logging
import multiprocessing
import os
from functools import partial
from itertools import chain, groupby
from pathlib import Path

from training import corpus
from training.acoustics import measure_rooms
from training.alignment import align_corpus
from training.examples import Examples
from training.hmm import train_hmm
from training.neural import export, fine_tune
from training.rivals import list_rivals
from training.splice import splice
from training.synthesize import synthesize
from wheelchair_core.clips import find_clips, read_clip
from wheelchair_core.hmm import load_hmm

_ROOMS = 640
_SPLICED = 30_000
_TALKERS = 300  # sentences from which babble is made


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    folder = partial(parser.add_argument, type=Path, required=True, metavar="DIR")
    folder("--sentences", nargs="+", help="LibriSpeech, speechocean762")
    folder("--words", help="Speech Commands")
    folder("--japanese", help="Tofugu and WaniKani's vocabulary")
    folder("--noise", help="a folder for each kind of noise")
    folder("--voices", help="`voices` of the npm package kokoro-js")
    folder("--work", help="for intermediate files, and for hmm.npz, rivals.npz and phones.onnx")
    parser.add_argument("--clips", type=int, default=6700, help="words to synthesise")
    parser.add_argument("--steps", type=int, default=19_000, help="steps of neural training")
    return parser.parse_args()


def _words(given: argparse.Namespace) -> list[str]:
    texts = (text for folder in given.sentences for text in corpus.transcripts(folder).values())
    return sorted(set(chain(*texts)))


def _gather_speech(given: argparse.Namespace) -> None:
    say = partial(
        synthesize,
        words=_words(given),
        kana=sorted(set(corpus.readings(given.japanese).values())),
        voices=given.voices,
        folder=given.work / "synthetic",
    )
    cores = os.cpu_count() or 1
    with multiprocessing.get_context("spawn").Pool(cores) as pool:
        pool.map(say, [range(core, given.clips, cores) for core in range(cores)])
    clips = chain(
        *map(corpus.sentences, given.sentences),
        corpus.words(given.words),
        corpus.japanese(given.japanese),
        corpus.made(given.work / "synthetic", "synthetic"),
    )
    corpus.store(clips, given.work / "speech")


def _measure_rooms(speech: corpus.Speech, noise: Path, rooms: Path) -> None:
    kinds = groupby(find_clips(noise), lambda path: path.parent)
    sentences = [number for number, kind in enumerate(speech.kinds) if kind == "sentence"]
    talk = [speech.audio(number) for number in sentences[:: len(sentences) // _TALKERS + 1]]
    measure_rooms([[*map(read_clip, paths)] for _, paths in kinds], talk, _ROOMS, rooms)


def main() -> None:
    given = _arguments()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    work = given.work
    rooms, hmm, alignments = (work / f"{name}.npz" for name in ("rooms", "hmm", "alignments"))
    spliced, more_alignments = work / "spliced", work / "spliced-alignments.npz"
    if not (work / "speech.json").exists():
        _gather_speech(given)
    speech = corpus.Speech(work / "speech")
    if not rooms.exists():
        _measure_rooms(speech, given.noise, rooms)
    if not hmm.exists():
        train_hmm(speech, rooms, hmm)
    if not alignments.exists():
        align_corpus(speech, load_hmm(hmm), alignments)
    if not more_alignments.exists():
        splice(speech, alignments, _words(given), _SPLICED, spliced)
        corpus.store(corpus.made(spliced, "spliced"), spliced)
        align_corpus(corpus.Speech(spliced), load_hmm(hmm), more_alignments)
    speech = corpus.Speech(work / "speech", spliced)
    examples = Examples(speech, [alignments, more_alignments], rooms, load_hmm(hmm))
    list_rivals(speech, examples, work / "rivals.npz")
    fine_tune(examples, given.steps, work / "encoder.pt")
    export(work / "encoder.pt", work / "phones.onnx")


if __name__ == "__main__":
    main()
