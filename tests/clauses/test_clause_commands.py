import json

import duckdb
import pytest

from morpholens.clauses.frequency import by_frequency
from morpholens.lexicon import loading

TOY_GRAMMAR = """
from morpholens.clauses.grammar import Grammar

PRONOUNS = {"1,SG": "mi", "2": "vi", "3,SG": "li"}

class Esperanto(Grammar):
    name, title = "epo", "Esperanto"
    needs_words = False
    tams = ("IND;PRS", "IND;PST")
    persons = tuple(PRONOUNS)
    cases = ("ACC",)

    def words(self, verb, clause, choices):
        form = verb.lemma[:-1] + ("is" if clause.has("PST") else "as")
        objects = ["sin" if own and who == "3,SG" else PRONOUNS[who] + "n" for _, who, own in clause.objects]
        return ["ĉu" * clause.question, PRONOUNS[clause.subject], "ne" * clause.negative, form, *objects]
"""


@pytest.fixture
def rows(cli):
    return lambda *arguments: json.loads(cli(*arguments, "--format", "json").stdout)


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


def test_generating_needs_no_database(cli):
    lines = cli("clauses", "generate", "English", "--verb", "sleep").stdout.splitlines()
    assert lines[:2] == ["lemma\tform\tbundle\torigin", "sleep\tI sleep.\tIND;PRS;NOM(1,SG)\tgenerated"]
    assert len(lines) == 1 + 16 * 7 * 4 + 2


def test_a_stored_table_is_marked_searched_and_queried_by_argument(cli, rows, db, monkeypatch):
    monkeypatch.setattr(loading, "STREAMED_AT_ONCE", 1000)
    arguments = ("clauses", "generate", "tur", "--verb", "bakmak")
    generated = rows(*arguments)
    cli(*arguments, "--name", "looks")
    with duckdb.connect(db, read_only=True) as bare:
        stored = bare.execute(
            "select lemma, form, bundle from records where dataset = 'looks' order by line"
        ).fetchall()
        kind, upstream = bare.execute("select kind, upstream from datasets where dataset = 'looks'").fetchone()
        (datives,) = bare.execute(
            "select sum(records) from bundle_arguments where role = 'DAT' and person = 1"
        ).fetchone()
    assert stored == [(row["lemma"], row["form"], row["bundle"]) for row in generated]
    assert kind == "generated"
    assert upstream.startswith("generated, not attested")
    found = rows("clauses", "find", "looks", "dat(1)")
    assert len(found) == datives == 2 * 702
    assert {row["form"].split()[0] for row in found} == {"bana", "bize", "kendime", "kendimize"}
    assert rows("search", "looks", "bana baktın mı?")["analyses"][0]["bundle"] == "IND;PST;NOM(2,SG);Q;DAT(1,SG)"
    (compared,) = rows("clauses", "compare", "looks")
    assert (compared["level"], compared["table_size"]) == ("clause", 702)
    assert compared["form_length"] == pytest.approx(sum(len(row["form"]) for row in generated) / len(generated))
    assert [row["frame"] for row in rows("clauses", "frames", "tur", "--frames-from", "looks")] == ["NOM", "NOM DAT"]


def test_nested_layers_keep_their_own_person_and_unknown_tags_are_anomalies(cli, rows, db, write):
    cli("add", write("a.tsv", "ev\tevinizden\tN;ABL(SG;PSS(2,PL))\ngo\twe go.\tPRS;NOM(1,PLL)\n"), "--name", "own")
    found = rows("sql", "select role, person, number from bundle_arguments order by role")
    assert [tuple(row.values()) for row in found] == [("ABL", None, "SG"), ("NOM", 1, None)]
    assert rows("sql", "select tags from anomalous_bundles where bundle like 'PRS%'") == [{"tags": ["PLL"]}]


def test_generating_overwrites_neither_data_nor_its_input(cli, db, write):
    cli("add", write("a.tsv", "ev\tevler\tN;PL\n"), "--name", "own")
    assert "not generated" in cli("clauses", "generate", "tur", "--top", 1, "--name", "own", fails=True).stderr
    frames = write("frames.tsv", "gelmek\tNOM\n")
    cli("clauses", "generate", "tur", "--frames", frames, "--output", frames, fails=True)
    assert frames.read_text() == "gelmek\tNOM\n"


def test_too_large_a_dataset_is_refused(cli, db, write):
    frames = write("frames.tsv", "".join(f"{'a' * n}lmak\tACC DAT ABL\n" for n in range(1, 40)))
    assert "limit" in cli("clauses", "generate", "tur", "--frames", frames, "--name", "big", fails=True).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("see\tNOM ERG", "line 2: ERG is not a case of English"),
        ("see\tACC ACC", "ACC twice"),
        ("see\tACC DAT ABL COM", "the limit is 3"),
        ("see\tACC\tauxiliary=sein", "not a choice"),
        ("see", "the frame is empty"),
        ("blorf\tACC", "cannot be inflected"),
    ],
)
def test_bad_frames_name_their_cause(cli, write, line, message):
    frames = write("frames.tsv", f"lemma\tframe\tchoices\n{line}\n")
    assert message in cli("clauses", "generate", "eng", "--frames", frames, fails=True).stderr


def test_frames_survive_a_round_trip_as_csv(cli, rows, write):
    saved = write("frames.csv", cli("clauses", "frames", "deu", "--format", "csv").stdout)
    assert rows("clauses", "frames", "deu", "--frames", saved) == rows("clauses", "frames", "deu")


@pytest.mark.parametrize(
    "text",
    [
        "the\ngo\nGo\nlook up\nsee\n",
        'word,count\nsee,5\ngo,"1,200"\nlook up,70\n',
        "      5 see\n   1200 go\n     70 look up\n",
        "see\t120\ngo\t900\nlook up\t300\n",
        "see;310;V\nlook up;1.250;V\ngo;2.000.000;V\n",
        "see\t4.125\nlook up\t4.2\ngo\t6\n",
        "1\tgo\n2\tlook up\n3\tsee\n",
        "3 2\ngo 0.1 -0.2\nlook up 0.9 1e-05\nsee 0.5 0.3\n",
    ],
)
def test_frequency_lists(write, text):
    assert by_frequency({"see", "go", "look up", "eat"}.__contains__, write("list", text)) == ["go", "look up", "see"]


def test_the_prompt_shows_samples_and_resumes(cli, rows, write, tmp_path):
    frames = tmp_path / "frames.tsv"
    arguments = ("clauses", "annotate", "eng", frames, "--frequency-list", write("list", "give\nthe\ngo\nsleep\nsee\n"))
    first = cli(*arguments, "--top", 3, input="ACC ERG\nACC\nn\nacc dat\ny\n\n\nq\n").stderr
    assert "ERG is not a case" in first
    assert "he gives me to you." in first
    second = cli(*arguments, input="NOM\ny\n").stderr
    assert "sleep (1 of 2): he sleeps." in second
    found = rows("clauses", "frames", "eng", "--frames", frames)
    assert [(row["lemma"], row["frame"]) for row in found] == [("give", "NOM ACC DAT"), ("sleep", "NOM")]


def test_the_prompt_offers_choices_as_clauses(cli, tmp_path):
    frames = tmp_path / "frames.tsv"
    shown = cli("clauses", "annotate", "tur", frames, "--verb", "vazgeçmek", input="ABL\nlow\ny\n\n").stderr
    assert "low: benden vazgeçer." in shown
    assert frames.read_text(encoding="utf-8").splitlines()[1] == "vazgeçmek\tNOM ABL\taorist=low\t"


def test_a_fifth_language_is_one_file(rows, write):
    found = rows("clauses", "generate", write("epo.py", TOY_GRAMMAR), "--frames", write("frames.tsv", "vidi\tACC\n"))
    assert {row["bundle"]: row["form"] for row in found}[
        "IND;PST;NOM(3,SG);NEG;Q;ACC(3,SG,RFLX)"
    ] == "ĉu li ne vidis sin?"


def test_a_sample_is_read_back_by_the_runner(cli, db, tmp_path):
    from morpholens.cli.run import main

    cli("clauses", "sample", "eng", "--lexemes", 10, "--per-table", 5, "--output", tmp_path)
    files = ("--train", tmp_path / "train.tsv", "--test", tmp_path / "test.tsv")
    printed = cli(*files, "--system", "atomic-rules", "--workers", 1, "--format", "json", command=main).stdout
    assert [(row["train_size"], row["items"]) for row in json.loads(printed)] == [(40, 5)]


def test_the_curves_go_through_the_runner(rows, db):
    points = rows("clauses", "curves", "--dataset", "tur-reference:V", "--per-table", 5, "--workers", 1)
    assert [(row["curve"], row["train_size"], row["lexemes"]) for row in points] == [
        *[("more examples", size, 4) for size in (20, 40)],
        *[("more lexemes", 20, lexemes) for lexemes in (4, 8, 20)],
    ]
    assert points[0]["accuracy"] == points[2]["accuracy"]
    (used,) = rows("sql", "select source_dataset, len(blobs) as blobs, demonstration from experiment_datasets")
    assert used == {"source_dataset": "tur-reference", "blobs": 1, "demonstration": True}
