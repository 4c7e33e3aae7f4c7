"""The `wheelchair-voice` command. A subcommand's module is imported only when it runs."""

import argparse
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

from wheelchair_cli import fitting, graph, replay, simulate
from wheelchair_core.errors import UserError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="wheelchair-voice", description="A voice drive for powered wheelchairs."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for job in (graph, fitting, replay, simulate):
        job.add_commands(commands)
    args = parser.parse_args()
    # Our matrices are small, and idle BLAS threads spin. This must precede NumPy's import.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")  # kana, in any locale
    try:
        return int(import_module(args.module).main(args))
    except UserError as error:
        message = str(error)
    except BrokenPipeError:
        os._exit(1)  # a normal exit would flush the closed pipe, and complain
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 130
    print(f"wheelchair-voice: {message}", file=sys.stderr)
    return 1
