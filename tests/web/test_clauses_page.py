import shutil

import pytest

from morpholens.clauses.recipe import Recipe
from morpholens.clauses.storing import store_generated


@pytest.fixture(scope="module")
def client(explorer, reference_db, tmp_path_factory):
    path = shutil.copy(reference_db, tmp_path_factory.mktemp("clauses") / "morpholens.duckdb")
    recipe = Recipe("tur", path, verbs=["uyumak"])
    store_generated(path, "sleeping", recipe, recipe.tables(print))
    return explorer(path)


def test_a_bundled_table_is_marked_filtered_and_paged(client):
    arguments = {"dataset": "grammar:tur", "lemma": "vermek", "features": "DAT(1,SG)"}
    first, second = client.page("/clauses", **arguments), client.page("/clauses", **arguments, page=2)
    assert "not attested" in first
    assert ">seni kendime veririm.<" in first
    assert ">seni kendime veririm.<" not in second
    assert "sana" not in first


def test_a_stored_table(client):
    text = client.page("/clauses", dataset="sleeping", features="NEC;PST")
    assert "generated, not attested" in text
    assert ">uyumalıydım.<" in text
    assert ">uyudum.<" not in text


def test_one_bundle_across_languages(client):
    text = client.page("/clauses", bundle="IND;PST;NOM(1,PL);Q", gloss="sleep")
    assert ">did we sleep?<" in text
    assert text.count(">uyuduk mu?<") == 2  # from the grammar, and from the dataset
    assert "morpholens add deu-2021" in text


def test_levels_side_by_side(client):
    text = client.page("/clauses", view="levels")
    assert "tur-reference" in text
    assert ">702<" in text


def test_bad_input_is_explained_and_stays_text(client):
    assert client.get("/clauses", lemma="blorf").status_code == 404
    assert client.get("/clauses", bundle="V;PST").status_code == 400
    assert "<i>" not in client.page("/clauses", features='"><i>', view="table")
