import json
from random import Random

import pytest

import morpholens

GOLD = "a\tá\tN;PL\nb\tb1\tN;PL\nb\tb2\tN;PL\nc\tc\tN;SG\nd\tdd\tN;DU\n"


@pytest.fixture
def score(cli, tmp_path):
    def score(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        options = [part for name in files for part in (f"--{name.rstrip('2')}", tmp_path / name)]
        return json.loads(cli("score", *options, *arguments, "--format", "json").stdout)

    return score


def test_items_are_matched_by_lemma_and_bundle(score):
    predictions = "c\tC\tsg;n\nb\tb2\tN;PL\nz\tz\tN;PL\na\t a\u0301 \tN;;PL\n"
    (row,) = score(gold=GOLD, predictions=predictions, train="a\tá\tN;PL\nc\tcc\tN;PL\n")
    assert (row["accuracy"], row["variant_accuracy"], row["edit_distance"]) == (40, 60, pytest.approx(0.8))
    assert (row["missing"], row["surplus"], row["leaked_questions"], row["leaked_answers"]) == (1, 1, 1, 1)
    classes = ("both_seen", "lemma_seen_only", "bundle_seen_only", "neither_seen")
    assert [(row[f"{name}_items"], row[name]) for name in classes] == [(1, 100), (1, 0), (2, 50), (1, 0)]


def test_listing_several_guesses_gains_nothing(score):
    (row,) = score(gold="a\tx\tN;PL\n", predictions="a\tw\tN;PL\na\tx\tN;PL\n")
    assert (row["accuracy"], row["surplus"]) == (0, 1)


def test_analyses_compare_as_sets(score):
    gold = "I ran.\trun PST;NOM(1,SG)\nyou ran.\trun PST;NOM(2,SG)\nyou ran.\trun PST;NOM(2,PL)\n"
    predictions = "I ran.\trun NOM(SG,1);PST\nyou ran.\trun PST;NOM(2,PL)\n"
    (row,) = score("--task", "analysis", gold=gold, predictions=predictions)
    assert [row["accuracy"], row["variant_accuracy"], row["feature_f1"]] == pytest.approx([200 / 3, 100, 800 / 9])


def test_systems_scored_under_one_name_are_compared(score, db):
    score("--name", "outside", gold=GOLD, predictions=GOLD)
    score("--name", "outside", gold=GOLD, predictions2=GOLD.replace("dd", "d"))
    assert morpholens.connect().execute("select system, baseline, difference from comparisons").fetchall() == [
        ("predictions2", "predictions", pytest.approx(-20))
    ]


def test_the_published_scores_of_sigmorphon_2022_whatever_the_order_of_lines(mirror, cli, tmp_path):
    (task,) = (mirror / "sigmorphon" / "2022InflectionST").iterdir()
    (tmp_path / "ubc").mkdir()
    for file in (task / "predictions" / "ubc").rglob("*.test"):
        lines = file.read_text().splitlines()
        (tmp_path / "ubc" / file.name).write_text("\n".join(Random(0).sample(lines, len(lines))))
    printed = cli(
        "score",
        "--gold",
        task / "part1",
        "--predictions",
        task / "predictions" / "cluzh",
        tmp_path / "ubc",
        "--format",
        "json",
    )
    assert {row["system"]: round(row["accuracy"], 3) for row in json.loads(printed.stdout)} == {
        "cluzh": 56.871,
        "ubc": 57.234,
    }
