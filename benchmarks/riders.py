"""What enrolment and `setup` give one rider, with the worst speaker beside the mean.

uv run python -m benchmarks.riders CORPUS [stock] [digits] [slowed] [backwards] [phrases] [boards]

A name such as `stock=10` runs only the first so many scenes. Takes to enrol are clean, and are
never the ones that are tested. The front end hears each scene once, and every recogniser is given
its cepstra.
"""

import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.signal import correlate
from scipy.spatial.transform import Rotation

from beamformer.stage import Beamformer
from benchmarks.trials import FIVE, Stage, clips_in, hear
from command_recognizer.network import SHIPPED, Network
from command_recognizer.neural import NeuralRecognizer
from command_recognizer.profile import Take, encode_profile
from feature_compensator.stage import make_compensator
from sound_localizer.stage import make_localizer
from wheelchair_bringup.config import load_settings
from wheelchair_core.blocks import BLOCK, BLOCK_S, RATE
from wheelchair_core.clips import read_clip, trimmed
from wheelchair_core.commands import COMMANDS, STOP, WAKE
from wheelchair_core.geometry import load_array
from wheelchair_fitting.enrolment.sifting import sift
from wheelchair_fitting.enrolment.takes import BadTakeError, cut_take
from wheelchair_fitting.microphones.boards import boards as boards_of
from wheelchair_fitting.microphones.placement import HELPER_PLACES
from wheelchair_replay.evaluation.report import with_interval
from wheelchair_replay.evaluation.scoring import pooled, score_recording
from wheelchair_replay.parallel import in_parallel
from wheelchair_sim.script import Turn
from wheelchair_sim.testing.processes import COMMAND

DIGIT_SPEAKERS = ("george", "jackson", "nicolas")
DIGITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905


class Remembering(Network):
    """The recognisers of one scene ask about the same windows, so each is worked out once."""

    def __init__(self):
        super().__init__(SHIPPED)
        self.known = {}

    def __call__(self, features):
        if (key := features.tobytes()) not in self.known:
            self.known[key] = super().__call__(features)
        return self.known[key]


network = cache(Remembering)


@cache
def read_take(command, path):
    try:
        return Take(command, cut_take(read_clip(path)))
    except BadTakeError:
        return None


def front_end(audio, labels):
    settings = load_settings(None, {})
    localizer, beamformer = make_localizer(settings["sound_localizer"]), settings["beamformer"]
    beamformer, features = Beamformer(beamformer), make_compensator(settings["feature_compensator"])
    blocks = audio[: len(audio) // BLOCK * BLOCK].astype(np.float32).reshape(-1, BLOCK, 8)
    return [features.process(beamformer.process(b, localizer.process(b))) for b in blocks], labels


def recognizer(folder, takes=(), language="en"):
    """`takes` are pairs of a command and a file, which are sifted as `enroll` sifts them."""
    settings = load_settings(None, {"language": language})["command_recognizer"]
    named = {str(path): take for command, path in takes if (take := read_take(command, path))}
    if kept := sift(named, settings).takes:
        (folder / "rider.voice").write_bytes(encode_profile(kept))
        settings = replace(settings, voice=str(folder / "rider.voice"))
    return NeuralRecognizer(settings, network())


def said(listener, cepstra, labels):
    """The score of these neighbouring utterances, with no memory of any before them."""
    first, last = round(labels[0].start_s / BLOCK_S) - 34, round(labels[-1].end_s / BLOCK_S) + 34
    listener.interrupt()
    heard = [
        (count * BLOCK_S, each.command)
        for count, block in enumerate(cepstra[first:last], first + 1)
        for each in listener.process(block)
        if each.command
    ]
    return score_recording(labels, heard, {c: c for c in COMMANDS}, 0), len(labels)


def total(results):
    scores, counts = zip(*results, strict=True)
    return pooled(scores), sum(counts)


def repeating_speakers(corpus):
    """Those of Speech Commands with four or five takes of both "left" and "right"."""
    takes = defaultdict(lambda: defaultdict(list))
    for path in clips_in(corpus / "en/words/dev"):
        takes[path.stem.split("_")[0]][path.parent.name].append(path)
    return [words for words in takes.values() if min(len(words["left"]), len(words["right"])) > 3]


def stock(corpus, folder, number):
    """Each take is tested with the speaker's other takes enrolled, which are only three or four."""
    words, results = repeating_speakers(corpus)[number], {}
    turns = [
        Turn(path, word if word in FIVE else "other") for word in words for path in words[word]
    ]
    scenes = {snr_db: front_end(*Stage(corpus, number).play(turns, snr_db)) for snr_db in (10, 0)}
    folds = [words[t.clip.parent.name].index(t.clip) for t in turns]
    folds = [fold if turns[n].text in FIVE else n % 4 for n, fold in enumerate(folds)]
    plain, rows = recognizer(folder), defaultdict(list)
    for fold in sorted(set(folds)):
        others = (t for t, its in zip(turns, folds, strict=True) if its != fold)
        enrolled = [(t.text, t.clip) for t in others if t.text in FIVE and len(words[t.text]) > 2]
        for name, listener in (("not enrolled", plain), ("enrolled", recognizer(folder, enrolled))):
            for snr_db, (cepstra, labels) in scenes.items():
                tested = (each for each, its in zip(labels, folds, strict=True) if its == fold)
                rows[name, snr_db] += [said(listener, cepstra, [label]) for label in tested]
    results = {f"stock words, {name}, {snr} dB": total(row) for (name, snr), row in rows.items()}

    cepstra, labels = scenes[10]
    spoken = [turn.clip.parent for turn in turns]
    pairs = (labels[n : n + 2] for n in range(len(labels) - 1) if spoken[n] == spoken[n + 1])
    twice = [said(plain, cepstra, pair)[0] for pair in pairs]
    for score in twice:
        score.outcomes = sorted(score.outcomes, key=lambda each: each.delay_s is None)[:1]
    return results | {"not enrolled, within two different takes": (pooled(twice), len(twice))}


def digits(corpus, folder, number, change=None):
    """Five digits are the commands, and then the other five. `change` alters every take."""
    stage, speaker = Stage(corpus, number), DIGIT_SPEAKERS[number % 3]

    def take(digit, count):
        path = corpus / f"en/digits/{digit}_{speaker}_{count}.flac"
        if change:
            soundfile.write(folder / path.name, change(read_clip(path), stage.rng), RATE)
        return folder / path.name if change else path

    counts = range(5 + 4 * (number // 3), 9 + 4 * (number // 3))
    turns = [Turn(take(digit, count), str(digit)) for digit in range(10) for count in counts]
    cepstra, labels = front_end(*stage.play([turns[n] for n in stage.rng.permutation(len(turns))]))
    rows = defaultdict(list)
    for five in stage.rng.permutation(10).reshape(2, 5):
        commands = dict(zip(map(str, five), FIVE, strict=True))
        takes = [(c, take(digit, count)) for digit, c in commands.items() for count in range(5)]
        named = [replace(label, text=commands.get(label.text, "other")) for label in labels]
        languages = {change.__name__ if change else "as sounds": "en"}
        if not change and number < 3:
            words = "".join(f"{c}: {DIGITS[int(digit)]}\n" for digit, c in commands.items())
            (folder / "words.yaml").write_text(words)
            languages["as a vocabulary"] = str(folder / "words.yaml")
        for name, language in languages.items():
            rows[name].append(said(recognizer(folder, takes, language), cepstra, named))
    return {f"five enrolled digits, {name}": total(row) for name, row in rows.items()}


def phrases(corpus, folder, number):
    """Digits are run together: the wake word and a move, or the stop between two other words."""
    stage, speaker = Stage(corpus, number + 10), DIGIT_SPEAKERS[number % 3]
    digit_of = dict(zip((*FIVE, WAKE, *range(4)), stage.rng.permutation(10), strict=True))

    def take(name, count):
        return corpus / f"en/digits/{digit_of[name]}_{speaker}_{count}.flac"

    turns = []
    for count in range(5, 13):
        move = FIVE[count % 4]
        for text, names in ((move, (WAKE, move)), (STOP, (count % 4, STOP, (count + 1) % 4))):
            parts = [trimmed(read_clip(take(name, count))) for name in names]
            turns.append(Turn(folder / f"{len(turns)}.wav", text))
            soundfile.write(turns[-1].clip, np.concatenate(parts), RATE)
    cepstra, labels = front_end(*stage.play(turns))
    listener = recognizer(folder, [(c, take(c, n)) for c in (*FIVE, WAKE) for n in range(5)])
    wakes = [replace(label, text=WAKE) for label in labels[::2]]
    breaths = [said(listener, cepstra, pair)[0] for pair in zip(wakes, labels[::2], strict=True)]
    for score in breaths:
        score.outcomes = sorted(score.outcomes, key=lambda each: each.delay_s is not None)[:1]
    return {
        "enrolled wake word and move in one breath": (pooled(breaths), len(breaths)),
        "enrolled stop between two words": total(
            said(listener, cepstra, [label]) for label in labels[1::2]
        ),
    }


def backwards(audio, _rng):
    """A stand-in for sounds that are no word: the phone model was trained on the digits."""
    return audio[::-1]


def slowed(audio, rng):
    """To 0.6 of its speed, unevenly, at the same pitch: overlapped grains, each in phase."""
    grain, hop, slack = 512, 256, 120
    count = round(len(audio) / 0.6 / hop)
    pace = np.interp(np.arange(count), np.linspace(0, count, 5), rng.lognormal(0, 0.35, 5))
    places = slack + (np.cumsum(pace) / pace.sum() * (len(audio) - hop)).astype(int)
    audio, out, last = np.pad(audio, (slack, 2 * grain)), np.zeros((count + 1) * hop), slack - hop
    for number, place in enumerate(places):
        follows = audio[last + hop : last + hop + grain]
        last = (
            place
            - slack
            + correlate(audio[place - slack : place + slack + grain], follows, "valid").argmax()
        )
        out[number * hop : number * hop + grain] += audio[last : last + grain] * np.hanning(grain)
    return out


def boards(corpus, folder, number):
    """The chair as planned, and as built: the same room and words. The helper stands up to 45 cm
    from where they are asked to."""
    number, planned = number + 20, load_array("paper")
    rng, microphones = np.random.default_rng(number), planned.microphones.copy()
    for board in boards_of(planned):
        middle, way = microphones[board].mean(axis=0), rng.normal(size=3)
        turn = Rotation.from_euler("z", rng.choice([-10, 10]), degrees=True)
        shift = 0.02 * way / np.linalg.norm(way)
        microphones[board] = middle + shift + turn.apply(microphones[board] - middle)
    gains, scenes = 10 ** (rng.permutation(np.linspace(-3, 3, 8)) / 20), []
    for array in (planned, replace(planned, microphones=microphones)):
        stage = Stage(corpus, number, array)
        places = [place for _ in range(3) for place in (stage.attendant(), stage.room.bystander())]
        others = [stage.word(stage.pick(FIVE[:4]), "bystander", place=place) for place in places]
        scenes.append(stage.play(stage.commands(3) + others))
    stations = {f"helper-{side}": np.array(place) for side, place in HELPER_PLACES.items()}
    for name, station in ({"seated": None} | stations).items():
        place, seconds = None, 30
        if station is not None:
            place, seconds = station * [1, 0.75, 1] + rng.uniform(-0.15, 0.15, 3), 9
        talk = (stage.pick(clips_in(corpus / "en/sentences/dev")) for _ in range(seconds // 5 + 1))
        audio = stage.play([Turn(each, "", place) for each in talk], 25)[0][RATE:][: seconds * RATE]
        soundfile.write(folder / f"{name}.wav", audio * gains, RATE)
    words = [COMMAND, "setup", "--from", folder, "--out", folder / "out"]
    # Where setup fails, it says why, and the chair is scored as it was measured.
    done = subprocess.run(words, stdout=subprocess.DEVNULL)
    fitted = "paper" if done.returncode else str(folder / "out/array.yaml")
    built = scenes[1][0] * gains, scenes[1][1]
    return {
        "boards as planned": hear(*scenes[0]),
        "2 cm and 10 degrees out, gains 6 dB": hear(*built),
        "the same, after setup": hear(*built, array=fitted),
    }


def in_folder(trial, corpus, number):
    network().known.clear()
    read_take.cache_clear()
    with TemporaryDirectory() as folder:
        return trial(corpus, Path(folder), number)


def report(results, speakers):
    """Every so many scenes are by the same speaker again. For the boards, the worst is a scene."""
    for name in results[0]:
        rows = [each.get(name) for each in results]
        score, count = total(filter(None, rows))
        each = [total(filter(None, rows[n::speakers]))[0].accuracy() for n in range(speakers)]
        delays = [each.delay_s for each in score.of(STOP).outcomes if each.delay_s is not None]
        stops = f"; stops {len(delays)} of {len(score.of(STOP).outcomes)}"
        stops += f", at a median {1000 * np.median(delays):.0f} ms" if delays else ""
        print(
            f"{name:48} {with_interval(score):>15} of {len(score.outcomes):3}, worst "
            f"{min(each):3.0f}; {count - len(score.outcomes):3} to ignore; false moves "
            f"{score.false_moves}, stops {score.false_stops}, wakes {score.false_wakes}{stops}",
            flush=True,
        )


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers
    corpus = Path(sys.argv[1])
    repeating = len(repeating_speakers(corpus))
    trials = {  # each with its numbers of scenes and of speakers
        "stock": (stock, repeating, repeating),
        "digits": (digits, 6, 3),
        "slowed": (partial(digits, change=slowed), 3, 3),
        "backwards": (partial(digits, change=backwards), 3, 3),
        "phrases": (phrases, 3, 3),
        "boards": (boards, 6, 6),
    }
    for name, _, fewer in (each.partition("=") for each in sys.argv[2:] or trials):
        trial, scenes, speakers = trials[name]
        scenes = range(scenes)[: int(fewer or scenes)]
        results = [*in_parallel(partial(in_folder, trial, corpus), scenes)]
        report(results, min(speakers, len(results)))
