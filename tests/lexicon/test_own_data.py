import csv
import io
import json
import os

import duckdb
import pyarrow.parquet
import pytest

import morpholens

WORDS = """\
kap	kapa	N;DAT;SG
kap	kapa	N;GEN;SG
kap	kapa	N;SG;GEN
kap	kape	N;DAT;SG
kap	kape	N;DAT;SG
kap	kapa	V.PTCP;PST
sól	sóla	N;GEN;SG
sól	=ki "x"	N;GNE;SG
tirumo	tiru ba	V;PST
"""


@pytest.fixture
def file(db, cli, tmp_path):
    path = tmp_path / "words.tsv"
    path.write_text(WORDS)
    (tmp_path / "settings.toml").write_text('[exact]\n"c" = "k"\n[citation_endings]\nV = ["mo"]\n')
    cli("add", path, "--name", "mine", "--settings", tmp_path / "settings.toml", "--licence", "CC0")
    return path


@pytest.fixture
def sql(file, cli):
    return lambda query: [tuple(row.values()) for row in json.loads(cli("sql", query, "--format", "json").stdout)]


def test_the_relations(sql):
    assert sql("select form, cells from syncretism where dataset = 'mine'") == [("kapa", 2)]
    assert sql("select form, pos_list from ambiguity where dataset = 'mine'") == [("kapa", ["N", "V.PTCP"])]
    assert sql("select forms from variant_forms where dataset = 'mine'") == [(["kapa", "kape"],)]
    assert sql("select tag from tag_validity where dataset = 'mine' and status = 'anomaly'") == [("GNE",)]
    assert sql("select difficulty, origin from difficulty where dataset = 'mine' and line in (1, 9) order by 1") == [
        (tag, "data") for tag in ("ambiguity", "several words", "syncretism", "variants")
    ]
    assert sql("select distinct origin from difficulty where form = 'kitabı' order by 1") == [
        ("data",),
        ("heuristic",),
        ("reference",),
    ]


def test_the_functions(sql):
    assert sql("select line from records where dataset = 'mine' and has_features(bundle, 'sg;gen') order by 1") == [
        (2,),
        (3,),
        (7,),
    ]
    assert sql(
        "select exact_key('Cap', 'mine'), loose_key('IŞIK', 'tur'), align('gelmek', 'geldi', 'V', 'tur'), cell_of(null)"
    ) == [("kap", "isik", "gel+di", None)]


def test_search_and_analyze_agree(file, cli):
    lexicon = morpholens.open("mine")
    matches = {"Capa": "exact", "tirumo": "lemma", "sola": "loose", "sol": "loose", "kapu": "none"}
    assert {word: lexicon.search(word)["match"] for word in matches} == matches
    assert {row["word"]: row["match"] for row in lexicon.analyze(list(matches))} == matches
    assert lexicon.search("kapu")["nearest"] == [{"form": "kapa", "distance": 1}, {"form": "kape", "distance": 1}]
    rows = json.loads(cli("analyze", "mine", "--format", "json", input="«Sóla», kapa. sóla").stdout)
    assert [row["position"] for row in rows] == [1, 2, 2, 2, 2, 3]
    assert [row["bundle"] for row in rows[1:5]] == [row["bundle"] for row in lexicon.search("kapa")["analyses"]]
    assert list(lexicon.analyze([])) == []


def test_a_rebuild_keeps_the_users_data_though_the_file_is_gone(file, db, cli, sql, monkeypatch):
    duckdb.connect(db).execute("create table notes as select 'keep' as note").close()
    file.unlink()
    monkeypatch.setenv("MORPHOLENS_MIRROR", str(db.parent))
    monkeypatch.setenv("MORPHOLENS_CACHE", str(db.parent))
    assert "urd cannot be had" in cli("build").stderr
    assert sql("select records, duplicates, (from notes) from datasets where dataset = 'mine'") == [(8, 1, "keep")]
    assert "cannot be had" in cli("add", "urd", fails=True).stderr
    cli("remove", "mine")
    assert sql("select count(*) from records where dataset = 'mine'") == [(0,)]


def test_a_failed_add_changes_nothing(file, db, cli, tmp_path):
    before = db.read_bytes()
    other = tmp_path / "other.tsv"
    other.write_text(WORDS)
    assert "--replace" in cli("add", other, "--name", "mine", fails=True).stderr
    assert "pinned" in cli("add", other, "--name", "ron", fails=True).stderr
    assert "cannot name" in cli("add", other, "--name", "a/b", fails=True).stderr
    assert "--name" in cli("add", other, fails=True).stderr
    assert db.read_bytes() == before


def test_mistakes_get_advice(file, cli):
    assert "mine" in cli("search", "mien", "kap", fails=True).stderr
    assert "Did you mean kap?" in cli("paradigm", "mine", "kapa", fails=True).stderr
    assert "limit" in cli("search", "mine", "x" * 501, fails=True).stderr
    assert "read-only" in cli("sql", "drop table records", fails=True).stderr


def test_exports_are_verbatim_and_credited_and_csv_holds_no_formula(file, cli, tmp_path):
    assert cli("export", "dataset", "mine").stdout.splitlines() == list(dict.fromkeys(WORDS.splitlines()))
    cli("export", "dataset", "mine", "-o", tmp_path / "mine.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "mine.parquet")["form"][6].as_py() == '=ki "x"'
    assert b"CC0" in pyarrow.parquet.read_metadata(tmp_path / "mine.parquet").metadata[b"attribution"]
    assert "CC0" in (tmp_path / "mine.parquet.attribution.txt").read_text()
    printed = cli("export", "query", "select '=ki' as form, -1 as n", "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(printed))) == [["form", "n"], ["'=ki", "-1"]]


def test_a_paralex_package_has_its_references_whole(file, cli, tmp_path):
    cli("export", "dataset", "mine", "--format", "paralex", "-o", tmp_path / "package")
    package = json.loads((tmp_path / "package" / "mine.package.json").read_text())
    forms, lexemes, cells, values = (
        list(csv.DictReader((tmp_path / "package" / table["path"]).read_text().splitlines()))
        for table in package["resources"][:4]
    )
    assert len(forms) == 8
    assert {row["lexeme"] for row in forms} == {row["lexeme_id"] for row in lexemes}
    assert {row["cell"] for row in forms} == {row["cell_id"] for row in cells}
    assert {part for row in cells for part in row["cell_id"].split(".")} == {row["value_id"] for row in values}


def test_an_export_never_replaces_a_pipe(db, cli, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "not an ordinary file" in cli("export", "dataset", "tur-reference", "-o", pipe, fails=True).output
    assert pipe.is_fifo()
