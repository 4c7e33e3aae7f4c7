"""Finding labelled speech in the public data sets' layouts, and keeping it decoded on disk."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.hardware import in_parallel
from training.pronounce import dictionary, stressed_phones
from wheelchair_core.blocks import Real
from wheelchair_core.clips import find_clips, read_clip
from wheelchair_core.kana import japanese_phones, kana_ipa
from wheelchair_core.phones import Pronunciation, parse_phones

# No real take of these is trained on, so they show how a word known only by its phones fares.
HELD_OUT = ("happy", "yes", "seven", "zero", "marvin", "house")


@dataclass(frozen=True)
class Clip:
    """`kind` is sentence, word, japanese, synthetic, formant or spliced. `speaker` is empty where
    the source does not say."""

    path: Path
    kind: str
    words: list[Pronunciation]
    speaker: str = ""


def transcripts(folder: Path) -> dict[str, list[str]]:
    """Words by clip name, from LibriSpeech's *.trans.txt, Kaldi's text, or FOLDER.tsv."""
    listings = [*folder.rglob("*.trans.txt"), *folder.rglob("text")]
    listings += folder.parent.glob(f"{folder.name}.tsv")
    lines = (line.split() for path in listings for line in path.read_text().splitlines())
    return {name: [word.lower() for word in words] for name, *words in filter(None, lines)}


def sentences(folder: Path) -> Iterator[Clip]:
    """Those sentences whose every word is in the dictionary."""
    texts = transcripts(folder)
    for path in find_clips(folder):
        text = texts.get(path.stem)
        if text and all(word in dictionary() for word in text):
            said = [parse_phones(dictionary()[word][0]) for word in text]
            yield Clip(path, "sentence", said, reader_of(path))


def reader_of(sentence: Path) -> str:
    """A name begins with its reader's number, in both LibriSpeech and speechocean762."""
    return re.match(r"\d+(?=-)|.*(?=.{4}$)|", sentence.stem)[0]


def words(folder: Path) -> Iterator[Clip]:
    """Speech Commands' WORD/CLIP, less its own test and validation lists."""
    reserved = {line for path in folder.glob("*_list.txt") for line in path.read_text().split()}
    for path in find_clips(folder):
        word = path.parent.name
        if word in dictionary() and word not in HELD_OUT and f"{word}/{path.name}" not in reserved:
            yield Clip(path, "word", [parse_phones(dictionary()[word][0])], speaker_of(path))


def speaker_of(take: Path) -> str:
    """Speech Commands names a take SPEAKER_..., with eight hexadecimal digits."""
    return re.match("[0-9a-f]{8}(?=_)|", take.stem)[0]


def phrases(folder: Path) -> Iterator[Clip]:
    """Picovoice's PHRASE/CLIP. A phrase is learnt as one long word."""
    for path in find_clips(folder):
        text = re.split("[- _]", path.parent.name.replace("snowboy", "snow boy"))
        if all(word in dictionary() for word in text):
            yield Clip(path, "word", [parse_phones(stressed_phones(" ".join(text)))])


def readings(folder: Path) -> dict[Path, str]:
    """Kana by clip, from Tofugu's names, WORD【KANA】, or from a readings.tsv beside the folder."""
    clips = find_clips(folder)
    found = {path: match[1] for path in clips if (match := re.search("【(.+)】", path.stem))}
    for listing in folder.parent.glob("readings.tsv"):
        rows = (line.split("\t") for line in listing.read_text("utf-8").splitlines())
        found |= {folder.parent / row[0]: row[-1] for row in rows}
    return {path: found[path] for path in clips if path in found}


def japanese(folder: Path) -> Iterator[Clip]:
    for path, kana in readings(folder).items():
        if ipa := kana_ipa(kana):
            yield Clip(path, "japanese", [parse_phones(japanese_phones(ipa))])


def made(folder: Path, kind: str) -> Iterator[Clip]:
    """Clips that are named by their phones."""
    for path in sorted(folder.glob("*.flac")):
        yield Clip(path, kind, [parse_phones(" ".join(path.stem.split("-")[1:]))])


def store(clips: Iterable[Clip], stem: Path) -> None:
    """Decode the clips once, into STEM.pcm, with their index in STEM.json."""

    def decode(clip: Clip) -> bytes:
        audio = read_clip(clip.path)
        return (audio / (np.abs(audio).max() + 1e-9) * 32767).astype(np.int16).tobytes()

    clips, index = [*clips], []
    with stem.with_suffix(".pcm").open("wb") as pcm:
        for clip, samples in zip(clips, in_parallel(decode, clips), strict=True):
            index.append((pcm.tell() // 2, len(samples) // 2, clip.kind, clip.words))
            pcm.write(samples)
    stem.with_suffix(".json").write_text(json.dumps(index))


class Speech:
    """The clips that `store` wrote under these stems, numbered from 0."""

    def __init__(self, *stems: Path) -> None:
        self._audio: list[np.ndarray] = []
        self.kinds: list[str] = []
        self.words: list[list[Pronunciation]] = []
        for stem in stems:
            pcm = np.asarray(np.memmap(stem.with_suffix(".pcm"), np.int16, "r"))
            for start, length, kind, said in json.loads(stem.with_suffix(".json").read_text()):
                self._audio.append(pcm[start : start + length])
                self.kinds.append(kind)
                self.words.append([tuple(word) for word in said])

    def __len__(self) -> int:
        return len(self._audio)

    def audio(self, number: int, part: slice = slice(None)) -> Real:
        return self._audio[number][part] / np.float32(32768)
