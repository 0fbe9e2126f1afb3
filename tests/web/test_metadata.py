import pytest

import morpholens
from morpholens.store.schema import metadata

DATABASE = metadata()["databases"]["morpholens"]
ARGUMENTS = {"word": "CASELOR", "dataset": "ron", "features": "PL;GEN", "dimension": "case"}


def test_every_table_view_and_column_is_described(reference_db):
    query = """
        select table_name, list(column_name order by column_index), bool_and(comment <> '' and comment is not null)
        from duckdb_columns() where database_name = 'morpholens' group by table_name"""
    with morpholens.connect(reference_db) as connection:
        found = connection.execute(query).fetchall()
    assert {name: list(table["columns"]) for name, table in DATABASE["tables"].items()} == {
        name: columns for name, columns, _ in found
    }
    assert all(commented for _, _, commented in found)
    assert all(table["description"] for table in DATABASE["tables"].values())


def test_a_column_name_has_one_meaning():
    meanings = {pair for table in DATABASE["tables"].values() for pair in table["columns"].items()}
    names = sorted(name for name, _ in meanings)
    assert names == sorted(set(names))


def test_no_canned_query_hides_a_table():
    assert not set(DATABASE["queries"]) & set(DATABASE["tables"])


def test_every_table_and_view_is_served(toy):
    for name, table in DATABASE["tables"].items():
        served = toy.get(f"/morpholens/{name}.json", _size=1, _nocount=1).json()
        assert [column for column in served["columns"] if column != "rowid"] == list(table["columns"])


@pytest.mark.parametrize("name", DATABASE["queries"])
def test_a_canned_query_answers(name, request):
    on_results = name in ("lemma_overlap", "hardest_bundles", "fragile_findings")
    answer = (
        request.getfixturevalue("toy" if on_results else "real").get(f"/morpholens/{name}.json", **ARGUMENTS).json()
    )
    assert answer["ok"], answer
    assert answer["rows"] or name == "fragile_findings"
