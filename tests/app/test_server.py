"""Who can reach the server, and how it starts."""

import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
LISTENING, LOOPBACK = "0A", "0100007F"  # as /proc/net/tcp writes them
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(address, path, **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def process_of(address):
    """The folder in /proc of the server that these tests started for this address."""
    setting = f"STREAMLIT_SERVER_PORT={urlsplit(address).port}\0".encode()
    children = Path("/proc/thread-self/children").read_text().split()
    folders = [Path("/proc", child) for child in children]
    return next(folder for folder in folders if setting in (folder / "environ").read_bytes())


@linux_only
def test_it_listens_on_loopback_only(address):
    process = process_of(address)
    own = {link.resolve().name for link in (process / "fd").iterdir()}
    tables = (process / "net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    listening = [row[1] for row in rows if row[3] == LISTENING and f"socket:[{row[9]}]" in own]
    assert listening == [f"{LOOPBACK}:{urlsplit(address).port:04X}"]


@pytest.mark.parametrize("path", ["/", "/lab/photo/kingfisher", "/lab/static/explore.js"])
def test_a_foreign_host_name_is_refused(address, path):
    assert status(address, path, Host=f"localhost:{urlsplit(address).port}") == 200
    assert status(address, path, Host="elsewhere.example") == 400


@pytest.mark.parametrize("path", ["/lab/live", "/_stcore/stream"])
def test_a_socket_from_a_foreign_page_is_refused(address, path):
    assert status(address, path, **HANDSHAKE, Origin=address) == 101
    assert status(address, path, **HANDSHAKE, Origin="http://elsewhere.example") == 403


def test_an_unknown_photo_is_not_found(address):
    assert status(address, "/lab/photo/nothing") == 404


@linux_only
def test_the_first_view_does_not_import_torch(visit):
    with serving() as address:  # the shared server has run the speed test, which needs torch
        app = visit(at=address)
        expect(app.table).to_be_attached()
        libraries = (process_of(address) / "maps").read_text()
        app.page.goto("about:blank")
    assert "numba" in libraries
    assert "libtorch" not in libraries


def test_the_first_compile_shows_a_message(visit, tmp_path):
    with serving(environment={"NUMBA_CACHE_DIR": str(tmp_path)}) as address:
        app = visit(at=address, wait=False)
        expect(app.status).to_contain_text("Compiling")
        expect(app.status).to_be_visible()
        app.wait_for_first_paint()
        expect(app.status).to_be_hidden()
        app.shows(candidates=61, kept=4)
        app.page.close()
    assert list(tmp_path.rglob("*.nbc"))
