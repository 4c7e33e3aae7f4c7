"""The `wheelchair-voice` command. A subcommand's module is imported only when it runs."""

import argparse
import os
import re
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

from wheelchair_core.errors import UserError

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f]+")


def main() -> int:
    # Our matrices are small, and idle BLAS threads spin. This must precede NumPy's import.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")  # kana, in any locale
    try:
        args = _parse_arguments()
        return int(import_module(args.module).main(args))
    except UserError as error:
        message = str(error)
    except BrokenPipeError:
        os._exit(1)  # a normal exit would flush the closed pipe, and complain
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    print(f"wheelchair-voice: {_CONTROL_CHARACTERS.sub(' ', message)}", file=sys.stderr)
    return 1


def _parse_arguments() -> argparse.Namespace:
    # These load only now, so that a Ctrl-C meanwhile is silent.
    from wheelchair_cli import fitting, graph, practice, replay, simulate

    parser = argparse.ArgumentParser(
        prog="wheelchair-voice", description="A voice drive for powered wheelchairs."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for job in (practice, graph, fitting, replay, simulate):
        job.add_commands(commands)
    return parser.parse_args()
