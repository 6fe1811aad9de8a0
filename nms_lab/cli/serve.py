"""Start the app."""

import argparse
import os
import socket
from pathlib import Path

from nms_lab.paths import SITE


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        nargs="?",
        const="0.0.0.0",
        metavar="ADDRESS",
        help="serve a class: listen on this address, or on every interface, not only on loopback",
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="add your own lesson files")
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    from streamlit.web import cli  # the other commands start faster without Streamlit

    from nms_lab.classroom.files import OWN_LESSONS

    if parsed.lessons is not None:
        if not parsed.lessons.is_dir():
            raise ValueError(f"--lessons needs a folder, and {parsed.lessons} is none.")
        os.environ[OWN_LESSONS] = str(parsed.lessons.resolve())
    flags = [] if parsed.port is None else [f"--server.port={parsed.port}"]
    if parsed.host is not None:
        flags.append(f"--server.address={parsed.host}")
    if parsed.host not in (None, "127.0.0.1", "localhost"):
        flags.append("--server.allowedHosts=*")  # students may use any of this machine's names
        flags.append("--server.maxUploadSize=100")
    if parsed.host in ("0.0.0.0", "::"):
        # With no name to print, Streamlit would ask a web service for this machine's address.
        flags.append(f"--browser.serverAddress={socket.gethostname()}")
    cli.main(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")
    return 0
