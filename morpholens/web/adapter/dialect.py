"""From the SQL that Datasette writes for SQLite to SQL that means the same in DuckDB.

Only Datasette's own shapes are rewritten. A visitor writes DuckDB's SQL, with `:name` for a form field.
"""

import math
import re
from typing import Any, NamedTuple

from datasette.utils import escape_sqlite

from morpholens.web.snapshot import Relation
from morpholens.web.sqltext import quoted, substitute

_NAME = r'(?:"(?:[^"]|"")+"|\w+)'
# Not a cast (a::int), a slice (a[1:n]) or a key ({'a':b}).
_FIELD = r"""(?<![:\w'"\])]):(?P<name>[^\W\d]\w*)"""
_DATE = rf"\bdate\((?P<column>{_NAME})\)"
_NUMBER = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\)")
_PAGE = re.compile(
    rf"select (?P<columns>{_NAME}(?:, {_NAME})*) (?P<source>from {_NAME} (?:where .* )?)"
    rf"(?:order by (?P<order>{_NAME}(?: desc)?(?:, rowid)?))?(?P<limit> limit \d+(?: offset \d+)?)",
    re.DOTALL,
)
_ARRAY_FACET = re.compile(
    rf"\s*with inner as \((?P<rows>.*)\),\s+deduped_array_items .*json_each\(\[inner\]\.(?P<column>{_NAME})\) j"
    r".* limit (?P<limit>\d+)\s*",
    re.DOTALL,
)


def form_fields(sql: str) -> list[str]:
    fields: list[str] = []
    substitute(_FIELD, lambda match: fields.append(match["name"]) or "", sql)  # type: ignore[func-returns-value]
    return list(dict.fromkeys(fields))


class Translation(NamedTuple):
    sql: str
    parameters: dict[str, Any]
    counts: str | None = None  # the query that its extra, last column answers


def translate(sql: str, parameters: dict[str, Any], relations: dict[str, Relation], browsed: str) -> Translation:
    """`browsed` names the table or view whose page is being made, if one is."""
    sql, parameters, counts = _requote(sql, relations), dict(parameters), None
    # "View and edit SQL" hands Datasette's filters to the visitor, so they are translated wherever they turn up.
    source = re.search(rf"\bselect {_NAME}(?:, {_NAME})* from (?P<name>{_NAME})", sql)
    if relation := relations.get(browsed) or (source and relations.get(_unquoted(source["name"]))):
        sql = _filters(sql, relation, parameters)
    if browsed in relations:
        sql, counts = _page(_facets(sql), relations[browsed])
    return Translation(_with_parameters(sql), parameters, counts and _with_parameters(counts))


def _with_parameters(sql: str) -> str:
    return substitute(_FIELD, lambda match: f"${match['name']}", sql)


def _requote(sql: str, relations: dict[str, Relation]) -> str:
    """Only names that Datasette would bracket, so that DuckDB's lists and subscripts survive."""
    names = {name for relation in relations.values() for name in (relation.name, *relation.columns)}
    bracketed = {escape_sqlite(name): quoted(name) for name in names if f"[{name}]" in sql}
    known = "|".join(re.escape(name) for name in sorted(bracketed) if name.startswith("["))
    return substitute(rf"(?<![\w\])])(?:{known})", lambda match: bracketed[match[0]], sql) if known else sql


def _page(sql: str, relation: Relation) -> tuple[str, str | None]:
    """DuckDB returns ties in any order, so without a total one a row could be on two pages, or on none."""
    if not (page := _PAGE.fullmatch(sql)):
        return sql, None
    keys = ", ".join(
        filter(None, [page["order"], *(["rowid"] if relation.has_rowid else map(quoted, relation.columns))])
    )
    rest = f"{page['source']}order by {keys}{page['limit']}"
    if relation.has_rowid:
        return f"select {page['columns']} {rest}", None
    # Datasette asks for the count next, and a large view would be computed all over again.
    return f"select {page['columns']}, count(*) over () {rest}", f"select count(*) {page['source']}"


def _filters(sql: str, relation: Relation, parameters: dict[str, Any]) -> str:
    def compare(match: re.Match[str]) -> str:
        kind = relation.columns.get(_unquoted(match["column"]), "BIGINT" if match["column"] == "rowid" else "")
        for name in re.findall(r"p\d+", match["values"]):
            value = str(parameters.get(name, ""))
            parameters[name] = _number(value) if _NUMBER.fullmatch(kind) else value
        return match[0]

    def match_text(match: re.Match[str]) -> str:
        return f"{match['column']}::varchar {match['operator'].replace('like', 'ilike')} "

    def in_array(match: re.Match[str]) -> str:
        return f"{match['no'] or ''}list_contains({_items(match['column'])}, {match['value']})"

    column = rf"(?P<column>{_NAME})"
    sql = substitute(rf"{column} (?:[!<>]?=|[<>]|(?:not )?in) (?P<values>\(?:p\d+(?:, :p\d+)*)", compare, sql)
    sql = substitute(rf"{column} (?P<operator>like|not like|glob) (?=:p\d)", match_text, sql)
    sql = substitute(rf"(?<=null )(?P<joiner>or|and) {column} (?P<test>!?= '')", _blank, sql)
    sql = substitute(rf"{_DATE}(?= = :p\d)", _date, sql)
    return substitute(
        rf"(?P<value>:p\d+) (?P<no>not )?in \(select value from json_each\({_NAME}\.{column}\)\)", in_array, sql
    )


def _facets(sql: str) -> str:
    if facet := _ARRAY_FACET.fullmatch(sql):
        return f"""
            select value, count(*) as count
            from (select unnest(list_distinct({_items(facet["column"])})) as value from ({facet["rows"]}))
            group by value order by count desc, value limit {facet["limit"]}"""
    return substitute(_DATE, _date, sql) if sql.lstrip().startswith("select date(") else sql


def _date(match: re.Match[str]) -> str:
    return f"try_cast({match['column']}::varchar as date)::varchar"


def _blank(match: re.Match[str]) -> str:
    return f"{match['joiner']} {match['column']}::varchar {match['test']}"


def _items(column: str) -> str:
    """A list column, or text that holds a JSON array, as a list of strings."""
    return f"coalesce(try_cast({column} as varchar[]), [])"


def _number(text: str) -> int | float:
    """Bound as text, 1.5 would be rounded for an integer column. As in SQLite, other text exceeds every number."""
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return math.inf


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if name.startswith('"') else name
