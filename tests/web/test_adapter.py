"""The same rows in DuckDB and in real SQLite must give the same answers through Datasette."""

import csv
import io
import random
import shutil
import sqlite3

import pytest
from datasette.app import Datasette
from datasette.filters import Filters

from morpholens.store.writing import write

COLUMNS = 'n integer, score double, word text, "commit" text, "my col" text, "analyze" integer, day text, tags text'
VIEW = 'select word, "commit", count(*) as total from sample group by word, "commit"'
FILTERS = [
    *("n=3", "n=abc", "n=2.5", "n__not=3", "n__not=abc", "n__gt=1.5", "n__gte=2", "n__lt=-1", "n__lte=2.5", "n__lt=x"),
    *("score=0.5", "score__gt=0.25", "word__gt=5", "word=ev", "word__not=ev", "word=o'clock", "commit=a", "analyze=1"),
    *("word__contains=E", "word__startswith=K", "word__endswith=R", "n__contains=1", "word__like=_V", "n__like=-%"),
    *("word__notlike=E%", "word__glob=e*", "n__glob=[12]", "n__in=1,2.5,x", 'word__in=["ev","7"]', "n__notin=1,2"),
    *("tags__arraycontains=x", "tags__arraynotcontains=x", "day__date=2020-01-02", "n__isnull=1", "word__notnull=1"),
    *("n__isblank=1", "word__isblank=1", "n__notblank=1", "my col__notblank=1", "my col=:p0", "my col=[commit]"),
    *("_where=n+%3E+2", "n__gt=0&word__contains=e&commit__in=a,b"),
]


@pytest.fixture(scope="module")
def both(explorer, client_of, reference_db, tmp_path_factory):
    pick = random.Random(0).choice
    rows = [
        (
            pick([None, -2, 1, 2, 3, 10]),
            pick([None, 0.1, 0.5, 2.75]),
            pick([None, "", "ev", "Evler", "kedi", "o'clock", "7", "ج", "a,b"]),
            pick([None, "a", "b", "c"]),
            pick([None, "", ":p0", "[commit]"]),
            pick([0, 1]),
            pick([None, "2020-01-02", "2020-01-02 10:00:00", "2021-03-04", "never"]),
            pick([None, "[]", '["x"]', '["x", "y", "x"]', '["y"]']),
        )
        for _ in range(120)
    ]
    folder = tmp_path_factory.mktemp("both")
    shutil.copy(reference_db, folder / "any name.db")
    with write(folder / "any name.db") as duck, sqlite3.connect(folder / "morpholens.sqlite") as lite:
        for connection in (duck, lite):
            connection.execute(f"create table sample ({COLUMNS})")
            connection.execute(f"create view grouped as {VIEW}")
            marks = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(rows))
            connection.execute(f"insert into sample values {marks}", [value for row in rows for value in row])
        duck.execute("""
            create table odd as select
                i::hugeint as big, (i % 3 / 4)::decimal(5, 2) as exact, (i % 4 / 10)::float as single,
                i % 2 = 0 as even, date '2020-01-01' + (i % 3)::int as day, to_days(i % 3) as span,
                to_timestamp(i % 3) as moment, ['a, b', (i % 3)::text] as list, {'k': i % 3} as struct,
                md5((i % 3)::text)::uuid as id, if(i % 3 = 0, 'nan'::double, i) as undefined
            from range(7) as numbers(i);
            create table "it's <b>" as select i % 2 as rowid, 'x'::blob as bytes, map {1: 2} as map from range(5) t(i);
            create table formulas as select unnest(['=ki', '-ler', '@a', 'ev']) as "=name", -1 as n""")
    settings = {"suggest_facets": False, "sql_time_limit_ms": 60_000, "facet_time_limit_ms": 60_000}
    return explorer(folder / "any name.db"), client_of(
        Datasette([str(folder / "morpholens.sqlite")], settings=settings)
    )


@pytest.fixture
def duck(both):
    return both[0]


def every_page(client, url):
    rows = []
    while url:
        page = client.get(url).json()
        rows += page["rows"]
        url = page["next_url"] and page["next_url"].removeprefix("http://localhost")
    return rows


def test_every_filter_operator_is_compared():
    assert {query.split("=")[0].partition("__")[2] or "exact" for query in FILTERS} == set(Filters._filters_by_key)


@pytest.mark.parametrize("query", FILTERS)
def test_filters_agree(both, query):
    ours, theirs = (client.get(f"/morpholens/sample.json?_size=200&{query}").json() for client in both)
    assert [row[1:] for row in ours["rows"]] == [row[1:] for row in theirs["rows"]]
    assert ours["filtered_table_rows_count"] == theirs["filtered_table_rows_count"]


@pytest.mark.parametrize("order", ["", "_sort=n", "_sort_desc=n", "_sort=word", "_sort_desc=score", "_sort=commit"])
def test_paging_a_table_agrees(both, order):
    ours, theirs = (every_page(client, f"/morpholens/sample.json?_size=23&_nocount=1&{order}") for client in both)
    assert len(ours) == 120
    assert [row[1:] for row in ours] == [row[1:] for row in theirs]


@pytest.mark.parametrize("order", ["", "_sort=total", "_sort_desc=commit", "total__gt=2"])
def test_paging_a_view_loses_no_row(both, order):
    ours, theirs = (every_page(client, f"/morpholens/grouped.json?_size=7&_nocount=1&{order}") for client in both)
    assert sorted(ours, key=repr) == sorted(theirs, key=repr)


@pytest.mark.parametrize("query", ["", "total__gt=2", "word=none", "_next=20", "_next=999", "_col=word"])
def test_counting_a_view_agrees(both, query):
    ours, theirs = (client.get(f"/morpholens/grouped.json?_size=5&{query}").json() for client in both)
    for part in ("filtered_table_rows_count", "columns", "next"):
        assert ours[part] == theirs[part]


def test_a_visitors_query_is_not_taken_for_a_page(both):
    query = "select word from grouped where total > 1 group by word order by word limit 3"
    assert both[0].sql(query)["rows"] == both[1].sql(query)["rows"]


def test_a_pages_query_can_be_edited(duck):
    page = duck.get("/morpholens/sample.json?n__gt=1.5&commit__contains=A&day__date=2020-01-02").json()
    assert page["rows"]
    assert duck.sql(page["query"]["sql"], **page["query"]["params"])["rows"] == page["rows"]


def test_a_view_has_a_total_order(duck):
    assert (
        duck.get("/morpholens/grouped.json?_sort_desc=total").json()["rows"]
        == duck.sql('from grouped order by total desc, word, "commit"')["rows"]
    )
    assert duck.get("/morpholens/grouped.json").json()["rows"] == duck.sql("from grouped order by all")["rows"]


@pytest.mark.parametrize(
    "query", ["_facet=n", "_facet=commit&n__gt=1", "_facet=my col", "_facet_array=tags&commit=a", "_facet_date=day"]
)
def test_facets_agree(both, query):
    ours, theirs = (client.get(f"/morpholens/sample.json?{query}").json()["facet_results"] for client in both)
    assert next(iter(theirs.values()))["results"]
    assert ours == theirs


def test_rows_csv_and_custom_sql_agree(both):
    duck, lite = both
    assert (
        duck.get("/morpholens/sample/4.json").json()["rows"][0][1:]
        == lite.get("/morpholens/sample/5.json").json()["rows"][0][1:]
    )
    ours, theirs = (client.get("/morpholens/sample.csv?_stream=on&_size=30&_sort=word").text for client in both)
    assert [row[1:] for row in csv.reader(io.StringIO(ours))] == [row[1:] for row in csv.reader(io.StringIO(theirs))]
    query = "select [commit], ':x' as x, count(*) as n from sample where word = :word group by 1 order by 1"
    assert duck.sql(query, word="ev", surplus="1")["rows"] == lite.sql(query, word="ev", surplus="1")["rows"]


def test_duckdb_syntax_survives(duck):
    query = "select '1'::int as a, [n] as b, [1, 2][n:n] as c, {'k':n} as d, :given as e from (select 1 as n)"
    assert duck.sql(query, given="x")["rows"] == [[1, "[1]", "[1]", '{"k": 1}', "x"]]
    page = duck.page("/morpholens", sql=query)
    assert 'name="given"' in page
    assert 'name="int"' not in page
    assert duck.sql("describe sample")["rows"][0][:2] == ["n", "INTEGER"]
    assert duck.sql("select has_features('N;PL;NOM', 'nom;pl'), exact_key('IŞIK', 'tur')")["rows"] == [[True, "ışık"]]


@pytest.mark.parametrize(
    "column", ["big", "exact", "single", "even", "day", "span", "moment", "list", "struct", "id", "undefined"]
)
def test_any_type_sorts_pages_and_filters(duck, column):
    rows = every_page(duck, f"/morpholens/odd.json?_size=3&_nocount=1&_sort_desc={column}")
    assert sorted(row[0] for row in rows) == list(range(7))
    first = duck.get(f"/morpholens/odd.json?_facet={column}").json()["facet_results"][column]["results"][0]
    filtered = duck.get(first["toggle_url"].removeprefix("http://localhost")).json()
    assert filtered["filtered_table_rows_count"] == first["count"]


def test_awkward_tables_open(duck):
    assert "2020-01-02" in duck.page("/morpholens/odd")
    assert "<b>" not in duck.page("/morpholens")
    assert len(every_page(duck, "/morpholens/it~27s+~3Cb~3E.json?_size=2")) == 5
    assert "&lt;b&gt;" in duck.page("/morpholens/it~27s+~3Cb~3E")


def test_csv_holds_no_formula_and_every_row(duck):
    assert duck.get("/morpholens/formulas.csv").text.split() == [
        *("rowid,'=name,n", "0,'=ki,-1", "1,'-ler,-1", "2,'@a,-1", "3,ev,-1")
    ]
    assert duck.get("/morpholens/formulas.json").json()["rows"][0][1] == "=ki"
    assert len(duck.get("/morpholens.csv", sql="from range(6000)").text.split()) == 6001
    assert duck.sql("from range(6000)")["truncated"]


@pytest.mark.parametrize("url", ["sample?_sort=nothing", "grouped?_next=x", "sample?nothing=1", "odd?day=never"])
def test_a_bad_address_is_the_visitors_error(duck, url):
    assert duck.get(f"/morpholens/{url}").status_code == 400
