"""Figures that were counted independently on the pinned files."""

import pytest

import morpholens


@pytest.fixture(scope="module")
def query(real_db):
    connection = morpholens.connect(real_db)
    return lambda sql: connection.execute(sql).fetchall()


def test_counts_and_provenance(query):
    assert query("select dataset, records, rejected, status from datasets where kind <> 'reference' order by 1") == [
        ("ckt", 241, 1, "loaded"),
        ("evn", 11371, 0, "loaded"),
        ("ron", 80262, 0, "loaded"),
        ("tur", 0, None, "missing"),
        ("tur-2021", 43112, 0, "loaded"),
        ("urd", 12572, 0, "loaded"),
    ]
    assert query("select repository, licence from datasets where dataset = 'urd'") == [("unimorph/urd", "none stated")]


def test_the_romanian_audit(query):
    counts = query("select dimension, sum(conflict::int), count(*) from romanian_audit group by 1 order by 1")
    assert counts == [("gender", 2822, 4398), ("number", 10171, 22943)]


def test_syncretism(query):
    assert query("select dataset, count(*) from syncretism where dataset in ('ron', 'urd') group by 1 order by 1") == [
        ("ron", 10905),
        ("urd", 3541),
    ]


def test_conventions_and_anomalies(query):
    assert query("select tag, records, status from tag_validity where tag like 'PSSR_' order by 1") == [
        ("PSSRP", 248, "convention"),
        ("PSSRS", 451, "convention"),
    ]
    assert query("select dataset, sum(records) from anomalous_bundles group by 1") == [("ckt", 7)]


@pytest.mark.parametrize(
    ("dataset", "word", "match", "expected"),
    [
        ("ron", "caselor", "exact", [("case+lor", "medium", "N;GEN/DAT;PL;DEF"), ("case+lor", "medium", "N;VOC;PL")]),
        ("ron", "CASA", "exact", [("cas+a", "medium", "N;NOM/ACC;PL;DEF")]),
        ("ron", "cainelui", "loose", [("câine+lui", "high", "N;GEN/DAT;PL;DEF")]),
        ("ron", "copilului", "exact", [("copil+ului", "high", "N;GEN/DAT;PL;DEF")]),
        ("ron", "fă", "exact", [("fă", "none", "V;POS;IMP;2;SG")]),
        ("ckt", "гэтэйкыԓин", "exact", [("гэ+тэйкы+ԓин", "low", "V;PFV;PST;SG;3")]),
        ("tur-reference", "kediler", "exact", [("kedi+ler", "high", "N;NOM;PL")]),
    ],
)
def test_search(real_db, dataset, word, match, expected):
    result = morpholens.open(dataset, real_db).search(word)
    assert result["match"] == match
    assert [(row["segments"], row["confidence"], row["bundle"]) for row in result["analyses"]] == expected


def test_a_turkish_word_that_unimorph_lacks_offers_the_labelled_pattern(real_db):
    result = morpholens.open("tur", real_db).search("ev")
    assert (result["dataset"], result["match"], result["searched"], result["analyses"]) == (
        "tur-2021",
        "none",
        43112,
        [],
    )
    assert [(row["form"], row["label"][:17]) for row in result["reference"]] == [("ev", "reference pattern")]
