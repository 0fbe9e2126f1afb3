"""What a page is given: its URL's arguments, the database, and tables and charts that link to their sources."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from textwrap import dedent
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from morpholens.errors import MorphoLensError
from morpholens.lexicon.matching import checked_query
from morpholens.store.connection import CATALOG, Row
from morpholens.web.snapshot import Snapshot
from morpholens.web.sqltext import with_values

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class NotFound(MorphoLensError):
    """The URL names something that the database lacks."""


@dataclass
class Table:
    rows: list[Row]
    sql_url: str
    download_url: str  # add .csv or .tex
    # For LaTeX, if the page prints the rows in another shape: a title and the lines of each table.
    printed: Callable[[], Iterable[tuple[str, list[list[str]]]]] | None = None

    @property
    def columns(self) -> list[str]:
        return list(self.rows[0]) if self.rows else []


@dataclass
class Chart:
    table: Table
    draw: Callable[["Axes", list[Row]], None]
    description: str
    size: tuple[float, float]  # inches
    url: str


@dataclass
class Paging:
    rows: list[Any]
    page: int
    pages: int
    total: int


def link(path: str, /, **arguments: Any) -> str:
    query = urlencode({name: value for name, value in arguments.items() if value not in (None, "", [])}, doseq=True)
    return f"{path}?{query}" if query else path


def sql_link(sql: str, /, **parameters: Any) -> str:
    return link(f"/{CATALOG}", sql=with_values(dedent(sql).strip(), parameters))


class Visit:
    def __init__(self, snapshot: Snapshot, path: str, arguments: Mapping[str, list[str]]) -> None:
        self.snapshot = snapshot
        self.rows = snapshot.rows
        self.path = path
        self.arguments = {name: values for name, values in arguments.items() if name != "download"}
        self.tables: dict[str, Table] = {}
        self.charts: dict[str, Chart] = {}

    def arg(self, name: str, default: str = "") -> str:
        """Text that a visitor typed, with its spaces tidied."""
        return checked_query(self.arguments.get(name, [""])[-1]) or default

    def args(self, name: str) -> list[str]:
        """Every value of an argument that may repeat."""
        return [checked_query(value) for value in self.arguments.get(name, [])]

    def choice(self, name: str, options: Iterable[Any], default: Any = None) -> Any:
        """The option that the URL names. If it names none of them: the default, or else the first."""
        by_text = {str(option): option for option in options}
        fallback = next(iter(by_text.values()), None) if default is None else default
        return by_text.get(self.arguments.get(name, [""])[-1], fallback)

    def one_of(self, name: str, options: Iterable[str], default: str | None = None) -> Any:
        """Like `choice`, for a name that would mislead if something else were shown in its place."""
        options = list(options)
        if (wanted := self.arguments.get(name, [""])[-1]) and wanted not in options:
            known = f" These are: {', '.join(options[:40])}." if options else ""
            raise NotFound(f"There is no {name} called “{checked_query(wanted)}” here.{known}")
        return self.choice(name, options, default)

    def url(self, **changes: Any) -> str:
        """This page with some arguments changed. None removes one."""
        return link(self.path, **self.arguments | changes)

    def paging(self, rows: list[Any], size: int) -> Paging:
        pages = max(math.ceil(len(rows) / size), 1)
        page = self.choice("page", range(1, pages + 1))
        return Paging(rows[(page - 1) * size : page * size], page, pages, len(rows))

    def table(self, name: str, sql: str, /, **parameters: Any) -> Table:
        self.tables[name] = Table(self.rows(sql, **parameters), sql_link(sql, **parameters), self.url(download=name))
        return self.tables[name]

    def chart(
        self,
        name: str,
        table: Table,
        draw: Callable[["Axes", list[Row]], None],
        description: str,
        size: tuple[float, float] = (6.4, 3.6),
    ) -> Chart:
        """`draw` runs only when the browser asks for the picture."""
        self.charts[name] = Chart(table, draw, description, size, self.url(download=f"{name}.svg"))
        return self.charts[name]
