"""Make every shipped model from public data, in one run. A run that was stopped carries on."""

import argparse
import logging
from dataclasses import fields
from functools import partial
from pathlib import Path

from training.recipe import Recipe, Sizes, Sources


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    folder = partial(parser.add_argument, type=Path, required=True, metavar="DIR")
    folder("--sentences", nargs="+", help="LibriSpeech, speechocean762")
    folder("--words", help="Speech Commands")
    folder("--phrases", help="`audio` of Picovoice's wake-word-benchmark")
    folder("--japanese", help="Tofugu and WaniKani's vocabulary")
    folder("--noise", help="a folder for each kind of noise")
    folder("--voices", help="`voices` of the npm package kokoro-js")
    for name in ("sentences", "words", "noise"):
        folder(f"--dev-{name}", help=f"other {name}, on which the calibration is fitted")
    folder("--work", help="for the intermediate files and the models")
    parser.add_argument("--install", action="store_true", help="copy the models into src/")
    given = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    sources = Sources(**{each.name: getattr(given, each.name) for each in fields(Sources)})
    recipe = Recipe(sources, Sizes(), given.work)
    recipe.run()
    if given.install:
        recipe.install(Path(__file__).parents[1])


if __name__ == "__main__":
    main()
