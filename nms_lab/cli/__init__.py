"""The `nms-lab` command. Alone, it starts the app."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from nms_core.errors import NeedsChoice
from nms_lab.cli import capture, evaluate, homework, run, serve, tune
from nms_lab.cli.arguments import flag, printable

CHOICES_SHOWN = 8


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may not be able to write every class name
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="nms-lab",
        description="See, learn and tune Non-Maximum Suppression. Alone, this starts the app.",
    )
    serve.configure(parser)
    commands = parser.add_subparsers(title="commands")
    for module in (run, capture, evaluate, tune, homework):
        name = module.__name__.rpartition(".")[2]
        module.configure(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    parsed = parser.parse_args(arguments)
    try:
        status: int = parsed.execute(parsed)
        sys.stdout.flush()
    except ValueError as error:
        print(f"nms-lab: {printable(str(error))}{_advice(error)}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _advice(error: ValueError) -> str:
    if not isinstance(error, NeedsChoice):
        return ""
    choices = ", ".join(error.choices[:CHOICES_SHOWN]) + ", …" * (
        len(error.choices) > CHOICES_SHOWN
    )
    return f" Add {flag(error.hint)}" + (f" with one of: {printable(choices)}." if choices else ".")
