import json

import pytest

from morpholens.store.connection import connect

SMALL = ("--sample-size", 180, "--samples", 3, "--without-replacement")


@pytest.fixture
def offline(db, tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHOLENS_MIRROR", str(tmp_path / "nothing"))
    monkeypatch.setenv("MORPHOLENS_CACHE", str(tmp_path / "cache"))


def stored(query):
    with connect() as connection:
        return connection.execute(query).fetchall()


def test_ia_goes_through_the_runner_and_is_forgotten_with_its_corpus(cli, conllu, regular, offline):
    result = cli("complexity", conllu(*regular), *SMALL, "--seed", 7, "--format", "json")
    (row,) = json.loads(result.stdout)
    expected = {"corpus": "toy", "ttr": 1, "msp": 3, "is": 2, "ia": 1, "ttr_sd": 0, "kept_words": 180}
    expected |= {"sample_size": 180, "samples": 3, "with_replacement": False, "seed": 7, "system": "feature-rules"}
    assert {name: row[name] for name in expected} == expected
    assert "The published table cannot be had" in result.stderr
    assert stored("select items, accuracy from results join complexity_scores using (experiment)") == [(180, 100)]
    cli("complexity", "--forget", "toy")
    assert stored("select corpus from complexity_scores union all select experiment from predictions") == []


def test_plain_text_gets_three_measures_and_reasons(cli, tmp_path, offline):
    (tmp_path / "story.txt").write_text("The cat sat. The cats sat down.")
    (row,) = json.loads(cli("complexity", tmp_path / "story.txt", "--samples", 2, "--format", "json").stdout)
    assert row["ttr"] == 5 / 20_000
    assert [row[name] for name in ("msp", "lh", "is", "mfh", "pos_entropy", "ia")] == [None] * 6
    assert "msp, lh, is, ia: no lemmas" in row["null_reason"]
    assert "7 words are fewer than a sample" in row["caveat"]


def test_scores_add_up_until_the_file_changes_and_sample_sizes_stay_apart(cli, conllu, regular, offline):
    query = "select score_set, measure from complexity_scores order by all"
    cli("complexity", conllu(*regular), "--samples", 1, "--measure", "ttr")
    cli("complexity", conllu(*regular), "--samples", 1, "--measure", "wh")
    cli("complexity", conllu(*regular), "--sample-size", 50, "--measure", "lh")
    assert stored(query) == [("measured", "ttr"), ("measured", "wh"), ("measured-50", "lh")]
    assert "replaces" in cli("complexity", conllu(*regular[1:]), "--samples", 1, "--measure", "msp").stderr
    assert stored(query) == [("measured", "msp"), ("measured-50", "lh")]


def test_a_bad_corpus_fails_the_command_but_the_rest_are_stored_and_analysed(cli, conllu, regular, tmp_path, offline):
    files = [conllu(*regular[:size], name=f"{size}.conllu") for size in (5, 20, 40)]
    (tmp_path / "bad.conllu").write_text("1\tword\n")
    (tmp_path / "text.txt").write_text("a few plain words")
    options = ("--sample-size", 201, "--samples", 2, "--measure", "ttr", "wh", "lh")
    result = cli("complexity", tmp_path / "bad.conllu", *files, *options, fails=True)
    assert "bad.conllu, line 1" in result.stderr
    cli("complexity", tmp_path / "text.txt", *options)
    query = "select other_measure, corpora, spearman from complexity_correlations where measure = 'wh' order by all"
    assert stored(query) == [("lh", 3, pytest.approx(1)), ("ttr", 4, pytest.approx(1))]
    assert stored("select distinct corpora from complexity_components") == [(3,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Name a treebank"),
        (("Turkish-IMST", "--samples", 0), "1 to 10,000 samples"),
        (("Turkish-IMST", "--sample-size", 2_000_000, "--samples", 101), "limit of 200,000,000 words"),
        (("Turkish-IMST", "--system", "oracle"), "no system called"),
        (("Turkish-IMST", "--name", "mine"), "one corpus of your own"),
        (("Turkish-IMST",), "Turkish-IMST cannot be had"),
        (("--all",), "None of the pinned treebanks"),
        (("--forget", "nothing"), "No corpus called"),
    ],
)
def test_refusals(cli, offline, arguments, message):
    assert message in cli("complexity", *arguments, fails=True).stderr


def test_a_users_copy_of_a_treebank_lands_on_the_published_one(cli, db, mirror):
    (folder,) = mirror.glob("UniversalDependencies/UD_Turkish-IMST/*")
    measures = ("--measure", "ttr", "msp", "ws", "wh", "lh", "is", "mfh", "pos_entropy")
    result = cli("complexity", folder, "--name", "mine", "--language", "tur", "--samples", 10, *measures)
    assert "mine ranks among the 63 published treebanks" in result.stderr
    both = "score_set = 'published' and corpus in ('mine', 'Turkish-IMST')"
    mine, theirs = stored(f"select mean from complexity_ranks where {both} and measure = 'mfh'")
    assert mine == pytest.approx(theirs, abs=0.01)
    mine, theirs = stored(f"select pc1, pc2 from complexity_positions where {both} and scaling = 'standardised'")
    assert mine == pytest.approx(theirs, abs=0.5)
    assert stored("select wals_code from complexity_corpora where own_corpus") == [("tur",)]
    shown = json.loads(cli("complexity", "--show", "pca", "--format", "json").stdout)
    assert (shown[0]["corpora"], round(shown[0]["explained"], 2)) == (58, 52.21)
