"""Building the database, and adding and removing datasets."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from morpholens.errors import MorphoLensError, Report
from morpholens.lexicon.collector import collector_paused
from morpholens.lexicon.loading import File, delete_dataset, store_bundled_tables, store_dataset, store_missing
from morpholens.lexicon.names import unknown_dataset
from morpholens.resources import DATA
from morpholens.sources.catalogue import DEFAULTS, REFERENCE, STAND_INS, Source, catalogue
from morpholens.sources.download import Unobtainable, fetch, file_blob
from morpholens.sources.reader import ReadOptions, read_table
from morpholens.store.connection import Connection, Row, connect
from morpholens.store.writing import write


def build(database: Path, report: Report) -> None:
    """Load the default datasets that can be had. The user's datasets, experiments and tables stay."""
    sources = [catalogue()[name] for name in (*DEFAULTS, REFERENCE)]
    _load_pinned(database, *_obtain_what_we_can(sources, report), report)


def add_all(database: Path, report: Report) -> None:
    sources = [source for source in catalogue().values() if source.kind == "unimorph"]
    obtained, missing = _obtain_what_we_can(sources, report)
    if not obtained:
        raise MorphoLensError("None of the pinned languages could be had.")
    _load_pinned(database, obtained, missing, report)


def add_pinned(database: Path, sources: Sequence[Source], report: Report, settings: str | None = None) -> None:
    """Load all of the named datasets, or none."""
    for source in sources:
        if problem := _problem(source):
            stand_in = (
                f" `morpholens add {STAND_INS[source.name]}` loads a smaller set." if source.name in STAND_INS else ""
            )
            raise MorphoLensError(f"{source.name} cannot be had: {problem}{stand_in}")
    _load_pinned(database, sources, {}, report, settings)


def add_file(
    database: Path, path: Path, source: Source, options: ReadOptions, settings: str | None, *, replace: bool
) -> Row:
    check_name(source.name)
    with collector_paused():
        table = read_table(path, options)
        if table.entries[0].source_form:
            raise MorphoLensError(
                f"{path} holds reinflection pairs without lemmas. Use it with `morpholens-run --train`."
            )
        with editing(database) as connection:
            earlier = connection.execute("select file from dataset_files where dataset = ?", [source.name]).fetchone()
            if earlier and earlier[0] != path.name and not replace:
                raise MorphoLensError(
                    f"{source.name} already holds {earlier[0]}. Choose another --name, or overwrite with --replace."
                )
            return store_dataset(connection, source, [File(path.name, table, file_blob(path))], settings)


def remove(database: Path, names: Sequence[str]) -> None:
    connect(database).close()  # a mistyped --db must not create a database
    with write(database) as connection:
        for name in names:
            if not connection.execute("from datasets where dataset = ?", [name]).fetchone():
                raise unknown_dataset(connection, name)
            delete_dataset(connection, name)


def check_name(name: str) -> None:
    """Whether a dataset of the user's own may have this name."""
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise MorphoLensError(f"{name!r} cannot name a dataset: use up to 64 letters, digits, '_', '-' and '.'.")
    if name.lower() in catalogue():
        raise MorphoLensError(f"{name} is the name of a pinned dataset. Choose another, such as my-{name}.")


@contextmanager
def editing(database: Path) -> Iterator[Connection]:
    """A write that may be the database's first, and so brings the glossary and the segmentations with it."""
    with write(database) as connection:
        store_bundled_tables(connection)
        yield connection


def describe(summary: Row) -> str:
    counts = [f"{summary[name]:,} {name.replace('_', ' ')}" for name in ("duplicates", "blank_lines") if summary[name]]
    if summary["rejected"]:
        counts.append(f"{summary['rejected']:,} in rejected_lines")
    return f"{summary['dataset']}: {summary['records']:,} records" + (f" ({', '.join(counts)})" if counts else "")


def _obtain_what_we_can(sources: list[Source], report: Report) -> tuple[list[Source], dict[str, str]]:
    obtained, missing = [], {}
    while sources:
        source = sources.pop(0)
        if problem := _problem(source):
            report(f"{source.name} cannot be had: {problem}")
            missing[source.name] = problem
            if source.name in STAND_INS:
                sources.insert(0, catalogue()[STAND_INS[source.name]])
        else:
            obtained.append(source)
    return obtained, missing


def _problem(source: Source) -> str | None:
    try:
        for pin in source.pins:
            fetch(pin)
    except Unobtainable as error:
        return str(error)
    return None


def _load_pinned(
    database: Path, sources: Sequence[Source], missing: dict[str, str], report: Report, settings: str | None = None
) -> None:
    with editing(database) as connection:
        connection.execute("begin")
        for source in sources:
            with collector_paused():
                report(describe(store_dataset(connection, source, _files(source), settings)))
        for name, problem in missing.items():
            store_missing(connection, catalogue()[name], problem)
        connection.execute("commit")


def _files(source: Source) -> Iterator[File]:
    options = ReadOptions(source.columns)
    if source.name == REFERENCE:
        path = DATA / "reference" / "tur.tsv"
        yield File(path.name, read_table(path, options), file_blob(path))
    for pin in source.pins:
        yield File(pin.path, read_table(fetch(pin), options), pin.blob, pin.page)
