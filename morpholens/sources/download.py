"""Fetching pinned files into the cache. A file's git blob id is checked every time it is used."""

import hashlib
import os
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from morpholens.errors import MorphoLensError
from morpholens.resources import cache_folder

GITHUB = "https://raw.githubusercontent.com"
ATTEMPTS = 3
FIRST_PAUSE_SECONDS = 0.5
CONNECT_SECONDS = 5
READ_SECONDS = 20
LARGEST_DOWNLOAD = 1 << 30


class Pin(NamedTuple):
    repo: str
    commit: str
    path: str
    blob: str

    @classmethod
    def from_row(cls, row: dict[str, str]) -> "Pin":
        return cls(row["repo"], row["commit"], row["path"], row["blob"])

    @property
    def location(self) -> str:
        return f"{self.repo}/{self.commit}/{self.path}"

    @property
    def page(self) -> str:
        return f"https://github.com/{self.repo}/blob/{self.commit}/{quote(self.path)}"


class Unobtainable(MorphoLensError):
    """A pinned file cannot be had. The message gives the cause and the remedy."""


def blob_id(content: bytes) -> str:
    digest = hashlib.sha1(b"blob %d\0" % len(content))
    digest.update(content)
    return digest.hexdigest()


def file_blob(path: Path) -> str | None:
    """None for a pipe, which can be read only once."""
    return blob_id(path.read_bytes()) if path.is_file() else None


def fetch(pin: Pin) -> Path:
    """The path of a verified copy. A damaged copy in the cache is fetched again."""
    cached = cache_folder() / "files" / pin.location
    damaged = cached.is_file()
    if damaged and blob_id(cached.read_bytes()) == pin.blob:
        return cached
    origin = os.environ.get("MORPHOLENS_MIRROR") or GITHUB
    try:
        content = _download(origin, pin) if origin.startswith(("http://", "https://")) else _copy(origin, pin)
    except Unobtainable as error:
        raise Unobtainable(f"the cached copy is damaged, and {error}" if damaged else str(error)) from error
    if blob_id(content) != pin.blob:
        raise Unobtainable(f"{pin.path} from {origin} is not the pinned file (blob {pin.blob}). Use another mirror.")
    cached.parent.mkdir(parents=True, exist_ok=True)
    partial = cached.with_name(f"{cached.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(cached)
    finally:
        partial.unlink(missing_ok=True)
    return cached


def _copy(mirror: str, pin: Pin) -> bytes:
    source = Path(mirror).expanduser() / pin.location
    if not source.is_file():
        raise Unobtainable(f"the mirror has no {source}. Put it there, or unset MORPHOLENS_MIRROR to use GitHub.")
    return source.read_bytes()


def _download(origin: str, pin: Pin) -> bytes:
    import httpx

    url = f"{origin.rstrip('/')}/{quote(pin.location)}"
    for attempt in range(ATTEMPTS):
        time.sleep(FIRST_PAUSE_SECONDS * (2**attempt - 1))
        try:
            return _stream(url, pin.path)
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            cause, passing = f"the server answered {status}", status == 429 or status >= 500
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL) as error:
            cause, passing = f"no connection ({error})", False
        except httpx.HTTPError as error:
            cause, passing = f"the download was cut short ({error})", True
        if not passing:
            break
    raise Unobtainable(f"{url}: {cause}. Try again later, or set MORPHOLENS_MIRROR to a folder or URL that has it.")


def _stream(url: str, name: str) -> bytes:
    import httpx
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    console = Console(stderr=True)
    timeout = httpx.Timeout(READ_SECONDS, connect=CONNECT_SECONDS)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    content = bytearray()
    with (
        httpx.stream("GET", url, timeout=timeout, follow_redirects=True) as response,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress,
    ):
        response.raise_for_status()
        task = progress.add_task(name, total=int(response.headers.get("content-length", 0)) or None)
        for chunk in response.iter_bytes():
            content += chunk
            progress.update(task, completed=response.num_bytes_downloaded)
            if len(content) > LARGEST_DOWNLOAD:
                raise Unobtainable(f"{url} is larger than any pinned file. Use another mirror.")
    return bytes(content)
