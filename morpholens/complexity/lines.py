"""A file's lines, one at a time: a large treebank does not fit in memory as one string."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from morpholens.errors import MorphoLensError
from morpholens.sources import files
from morpholens.sources.download import blob_id


def stream_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines that `read_text` would give, each with its newline."""
    try:
        stream: Any = files._open(path)
        with stream, io.TextIOWrapper(stream, encoding or json.detect_encoding(stream.peek(4)[:4])) as text:
            size = 0
            while lines := text.readlines(1 << 20):
                lines[0] = lines[0].removeprefix("\ufeff")
                size += sum(map(len, lines))
                if size > files.LARGEST_FILE or "\0" in "".join(lines):
                    raise ValueError("too large, or not text")
                yield from lines
    except (ValueError, LookupError, OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        files.read_text(path, encoding)  # meets the same fault, and names its line and its remedy
        raise MorphoLensError(f"Cannot read {path}: {error}") from error


def file_blob(path: Path) -> str | None:
    """None for a pipe, which can be read only once."""
    return blob_id(path.read_bytes()) if path.is_file() else None
