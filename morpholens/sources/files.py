"""From a file to its text or, for a workbook, its rows."""

import gzip
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from morpholens.errors import MorphoLensError

LARGEST_FILE = 1 << 30
LONGEST_LINE = 10_000


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a plain, .gz, .xz or .zip file, with its line ends turned into newlines."""
    try:
        with _open(path) as stream:
            content = stream.read(LARGEST_FILE + 1)
    except (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        raise MorphoLensError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if len(content) > LARGEST_FILE:
        raise MorphoLensError(f"{path} is larger than the limit of {LARGEST_FILE >> 30} GB.")
    return decode(content, str(path), encoding)


def stream_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of `read_text` one at a time, with their newlines, for a file too large to hold as one string."""
    try:
        stream: Any = _open(path)
        with stream, io.TextIOWrapper(stream, encoding or json.detect_encoding(stream.peek(4)[:4])) as text:
            size = 0
            while lines := text.readlines(1 << 20):
                lines[0] = lines[0].removeprefix("\ufeff")
                size += sum(map(len, lines))
                if size > LARGEST_FILE or "\0" in "".join(lines):
                    raise ValueError("too large, or not text")
                yield from lines
    except (ValueError, LookupError, OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        read_text(path, encoding)  # meets the same fault, and names its line and its remedy
        raise MorphoLensError(f"Cannot read {path}: {error}") from error


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    try:
        text = content.decode(encoding or json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise MorphoLensError(
            f"{name}, line {line}: not {error.encoding.upper()} text. "
            "Save it as UTF-8, or name its encoding, as in --encoding cp1252."
        ) from error
    except LookupError as error:
        raise MorphoLensError(f"There is no encoding called {encoding!r}.") from error
    if "\0" in text:
        raise MorphoLensError(f"{name} is not a text file.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str, name: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n") if text else []
    if max(map(len, lines), default=0) > LONGEST_LINE:
        number = next(number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE)
        raise MorphoLensError(f"{name}, line {number}: longer than the limit of {LONGEST_LINE:,} characters.")
    return lines


def read_lines(path: Path, encoding: str | None = None, sheet: str | None = None) -> list[str]:
    """A file's lines. The rows of an .xlsx workbook come as tab-separated lines."""
    text = _workbook_text(path, sheet) if path.suffix.lower() == ".xlsx" else read_text(path, encoding)
    return split_lines(text, str(path))


def _open(path: Path) -> IO[bytes] | gzip.GzipFile | lzma.LZMAFile:
    match path.suffix.lower():
        case ".gz":
            return gzip.GzipFile(path)
        case ".xz":
            return lzma.LZMAFile(path)
        case ".zip":
            archive = zipfile.ZipFile(path)
            names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
            if len(names) != 1:
                raise MorphoLensError(f"{path} holds {len(names)} files. Unpack it and name one.")
            return archive.open(names[0])
        case ".xls" | ".ods" | ".numbers":
            raise MorphoLensError(f"{path}: save this spreadsheet as .xlsx or CSV first.")
    return path.open("rb")


def _workbook_text(path: Path, sheet: str | None) -> str:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise ValueError(f"unpacked, it is larger than the limit of {LARGEST_FILE >> 30} GB")
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        # A form typed as =ki is stored as a formula, whose value is an error or nothing.
        typed = openpyxl.load_workbook(path, read_only=True)
        sheets = {}
        for values, formulas in zip(workbook.worksheets, typed.worksheets, strict=True):
            values.reset_dimensions()
            formulas.reset_dimensions()
            rows = zip(values.values, formulas.values, strict=True)
            sheets[values.title] = "\n".join("\t".join(map(_cell_text, *row)) for row in rows)
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise MorphoLensError(f"Cannot read {path} as a workbook: {error}") from error
    filled = [title for title, text in sheets.items() if text.strip()]
    tables = [title for title in filled if "\t" in sheets[title].strip()]
    if sheet in filled or (sheet is None and len(tables) == 1):
        return sheets[sheet or tables[0]]
    raise MorphoLensError(f"{path} has data on the sheets {filled}. Choose one with --sheet.")


def _cell_text(value: object, formula: object) -> str:
    shown = formula if value is None or value == "#NAME?" else value
    return "" if shown is None else str(shown).replace("\t", " ").replace("\r", " ").replace("\n", " ")
