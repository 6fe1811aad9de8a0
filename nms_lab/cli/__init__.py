"""The `nms-lab` command. Alone, it starts the app."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from nms_lab.cli import serve
from nms_lab.cli.terminal import flag, printable

# Each is a module here. Only the one that was asked for is imported, so that all start quickly.
COMMANDS = {
    "run": "print the detections of one photo",
    "capture": "save an ONNX detector's raw predictions",
    "evaluate": "score one setting on a labelled set",
    "tune": "recommend thresholds for a set",
    "homework": "write an exercise sheet and its key",
}
CHOICES_SHOWN = 8


class Terminated(KeyboardInterrupt):
    """By default SIGTERM ends Python at once, and a partly written file would stay behind."""


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may not be able to write every class name
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    usual_handler = signal.getsignal(signal.SIGTERM)
    if COMMANDS.keys() & arguments:  # the server has its own way to stop
        signal.signal(signal.SIGTERM, _terminate)
    try:
        return _execute(arguments)
    except ValueError as error:
        return _fail(f"{error}{_advice(error)}")
    except BrokenPipeError:  # a reader such as `head` has seen enough
        return 141
    except OSError as error:  # such as a full disk behind `>`
        return _fail(f"{error.filename or 'Cannot write'}: {error.strerror}.")
    except MemoryError:
        return _fail("There is not enough memory for these files.")
    except KeyboardInterrupt as stop:
        return _fail("Interrupted.", 143 if isinstance(stop, Terminated) else 130)
    finally:
        signal.signal(signal.SIGTERM, usual_handler)


def _execute(arguments: Sequence[str]) -> int:
    try:
        parsed = _parser(arguments).parse_args(arguments)
        status: int = parsed.execute(parsed)
    finally:
        _flush()
    return status


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nms-lab",
        description="See, learn and tune Non-Maximum Suppression. Alone, this starts the app.",
    )
    serve.configure(parser)
    commands = parser.add_subparsers(title="commands")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in arguments:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.configure(command)
    return parser


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again on exit, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _terminate(*_: object) -> None:
    raise Terminated


def _fail(message: str, status: int = 2) -> int:
    print(f"nms-lab: {printable(message)}", file=sys.stderr)
    return status


def _advice(error: ValueError) -> str:
    from nms_core.errors import NeedsChoice  # `--help` does without the core

    if not isinstance(error, NeedsChoice):
        return ""
    more = ", …" if len(error.choices) > CHOICES_SHOWN else ""
    choices = ", ".join(error.choices[:CHOICES_SHOWN]) + more
    return f" Add {flag(error.hint)}" + (f" with one of: {choices}." if choices else ".")
