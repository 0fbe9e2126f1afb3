import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from morpholens.errors import MorphoLensError
from morpholens.sources import download
from morpholens.sources.catalogue import catalogue, find
from morpholens.sources.download import Pin, Unobtainable, fetch

CONTENT = b"hello\n"
PIN = Pin("owner/repo", "commit", "folder/file", "ce013625030ba8dba906f756967f9e9ca394464a")  # from git hash-object


@pytest.fixture
def replies(tmp_path, monkeypatch):
    """A loopback mirror that gives the listed replies in turn: a status, "cut" or "wrong"."""
    script = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            reply = script.pop(0) if self.path == f"/{PIN.location}" else 404
            self.send_response(reply if isinstance(reply, int) else 200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write({"cut": CONTENT[:2], "wrong": CONTENT.upper()}.get(reply, CONTENT))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("MORPHOLENS_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("MORPHOLENS_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(download, "FIRST_PAUSE_SECONDS", 0)
        yield script
        server.shutdown()


def test_passing_failures_are_retried_and_the_file_is_cached(replies):
    replies += [429, "cut", 200]
    assert fetch(PIN).read_bytes() == fetch(PIN).read_bytes() == CONTENT
    assert replies == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([404], "404"),
        ([500] * 3, "500"),
        ([429] * 3, "429"),
        (["cut"] * 3, "cut short"),
        (["wrong"], "not the pinned file"),
    ],
)
def test_lasting_failures_name_their_cause_and_leave_nothing(replies, tmp_path, script, cause):
    replies += script
    with pytest.raises(Unobtainable, match=cause):
        fetch(PIN)
    assert replies == [] and not any(path.is_file() for path in tmp_path.rglob("*"))


def test_a_damaged_cache_file_is_never_used(replies):
    replies += [200, 404, 200]
    fetch(PIN).write_bytes(b"hellO\n")
    with pytest.raises(Unobtainable, match="damaged"):
        fetch(PIN)
    assert fetch(PIN).read_bytes() == CONTENT


def test_the_catalogue_has_every_language_and_suggests_near_misses():
    assert sum(source.kind == "unimorph" for source in catalogue().values()) == 177
    assert [pin.path for pin in find("FINNISH").pins] == ["fin.1", "fin.2"]
    assert find("heb_voc").language == "heb"
    with pytest.raises(MorphoLensError, match=r"ron \(Romanian\)"):
        find("Rumanian")
