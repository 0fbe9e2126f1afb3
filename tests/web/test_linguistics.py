"""What the pages show: glosses, grids, minimal pairs, findings, and the views behind them."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morpholens
from morpholens.experiment.findings import sentences
from morpholens.lexicon.contrasts import CONTRASTS, change_between
from morpholens.lexicon.glosses import in_words
from morpholens.lexicon.grid import lay_out, strongest_cells
from morpholens.store.connection import rows
from morpholens.store.writing import insert, write
from morpholens.text.bundles import cell

TAGS = [
    "N",
    "V",
    "SG",
    "PL",
    "1",
    "3",
    "NOM",
    "GEN/DAT",
    "NEG",
    "PST",
    "PSS1S",
    "ZZZ",
    "NOM(1,SG)",
    "ACC(PL)",
    "(",
    "A)",
]


def names(headings):
    return [" ".join(each.feature for each in heading) for heading in headings]


def test_features_in_words():
    assert in_words("N;GEN/DAT;PL;ZZZ") == "noun, genitive or dative, plural, ZZZ"
    assert in_words("ACC(3,PL)") == "third person (accusative), plural (accusative)"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.sampled_from(TAGS), min_size=1, max_size=5), min_size=1, max_size=60))
def test_every_cell_has_one_place(bundles):
    cells = {cell(";".join(tags)) for tags in bundles}
    assert sorted(name for block in lay_out(cells).blocks for name in block.cells.values()) == sorted(cells)


def test_a_noun_has_cases_down_and_numbers_across():
    cells = [cell(f"N;{case};{number}") for case in ("DAT", "NOM", "ACC") for number in ("PL", "SG")]
    (block,) = lay_out(cells).blocks
    assert (names(block.rows), names(block.columns)) == (["NOM", "ACC", "DAT"], ["SG", "PL"])
    assert names(lay_out(cells, across="Case").blocks[0].columns) == ["NOM", "ACC", "DAT"]


def test_a_turkish_verb_is_cut_into_short_tables(real_db):
    with morpholens.connect(real_db) as connection:
        found = rows(connection, "from bundle_counts where dataset = 'tur-2021' and pos = 'V'")
    blocks = lay_out([row["cell"] for row in found]).blocks
    assert len(found) > 500
    assert names(blocks[0].columns) == ["SG 1", "SG 2", "SG 3", "PL 1", "PL 2", "PL 3"]
    assert max(len(block.rows) for block in blocks) <= 24


def test_cells_that_fall_together_are_drawn_together():
    pairs = {("NOM", "DAT"): 9, ("ACC", "GEN"): 5, ("ABL", "VOC"): 1}
    assert strongest_cells(pairs, 4) == ["NOM", "DAT", "ACC", "GEN"]


@pytest.mark.parametrize(
    ("base", "form", "change"),
    [
        ("ev", "evler", "-ler"),
        ("fă", "nu fă", "nu"),
        ("machen", "gemacht", "-en → ge-…-t"),
        ("man", "men", "-a- → -e-"),
        ("aa", "aaa", "-a"),
        ("x", "x", "no change"),
    ],
)
def test_changes(base, form, change):
    assert str(change_between(base, form)) == change


def test_views_on_a_lexicon_counted_by_hand(db, cli, tmp_path):
    triples = """
        ox ox N;SG,ox oxen N;PL,deer deer N;SG,deer deer N;PL,cat cat N;SG,cow cow N;SG,cow cows N;PL,cow kine N;PL,
        ox oxx N;SG;ZZZ,ox oxxen N;PL;ZZZ,go go V;PRS,go went V;PST;PFV"""
    (tmp_path / "t.tsv").write_text("\n".join("\t".join(triple.split()) for triple in triples.split(",")))
    cli("add", tmp_path / "t.tsv", "--name", "t")
    with morpholens.connect(db) as connection:
        (pair,) = rows(connection, "from cell_syncretism where dataset = 't'")
        (nouns,) = rows(connection, "from paradigm_fullness where dataset = 't' and pos = 'N'")
        (plural,) = rows(connection, CONTRASTS, {"datasets": ["t"], "topic": "PL"})
        (past,) = rows(connection, CONTRASTS, {"datasets": ["t"], "topic": "PST"})
    assert (pair["syncretic_lemmas"], pair["lemmas"]) == (1, 3)
    assert (nouns["lemmas"], nouns["cells"], nouns["filled_cells"], nouns["full_paradigms"]) == (4, 4, 9, 1)
    assert (plural["cell"], plural["base_cell"], plural["lemmas"]) == ("N;PL", "N;SG", 2)  # no variant, no anomaly
    assert (past["base_feature"], past["extra_feature"]) == ("PRS", "PFV")


def test_findings_claim_only_what_an_interval_supports(db):
    intervals = {
        "up": (1, 3),
        "down": (-3, -1),
        "edge": (0, 2),
        "same": (0, 0),
        "tiny": (1, 3),
        "raw": (1, 3),
        "demo": (1, 3),
    }
    with write(db) as connection:
        insert(connection, "experiments", [{"experiment": "e", "settings": "{}", "version": "1"}])
        for dataset, (low, high) in intervals.items():
            shared = {"experiment": "e", "dataset": dataset}
            marks = {"blobs": ["b"], "raw": dataset == "raw", "demonstration": dataset == "demo"}
            insert(connection, "experiment_datasets", [marks], **shared)
            shared |= {"task": "inflection", "split": "random"}
            items = [{"item": n, "lemma": str(n % (2 if dataset == "tiny" else 10))} for n in range(20)]
            insert(connection, "split_items", items, **shared, seed=1, part="test", form="", bundle="")
            runs = [{"system": system, "train_size": size} for system in "AB" for size in (100, 500, 1000)]
            insert(connection, "runs", runs, **shared, seed=1)
            test = {"difference": (low + high) / 2, "ci_low": low, "ci_high": high, "p_value": 0.5}
            test |= {f"variant_{name}": -value for name, value in test.items()} | {"item_p_value": 0.5}
            test |= {"variant_ci_low": -9, "variant_ci_high": 9, "item_ci_low": 0.5, "item_ci_high": 1.5}
            sizes = [test | {"train_size": size} for size in (100, 500, 1000)]
            insert(connection, "comparisons", sizes, **shared, system="B", baseline="A")
        strict = rows(connection, "from findings where scoring = 'strict' and baseline = 'A'")
        mirrored = rows(connection, "from findings where scoring = 'strict' and baseline = 'B' and dataset = 'up'")
        lenient = rows(connection, "from findings where scoring = 'variant-aware' and dataset <> 'tiny'")
    assert [finding.sentence.replace("\xa0", " ") for finding in sentences(strict, {"up": "Urdu"})] == [
        "B is more accurate than A on Urdu (+2.0, 95% CI +1.0 to +3.0, n = 500).",
        "B is less accurate than A on down (−2.0, 95% CI −3.0 to −1.0, n = 500).",
        "No difference between B and A is established on edge (+1.0, 95% CI 0.0 to +2.0, n = 500). "
        "Resampling items instead of lemmas would have suggested one on edge.",
        "B scores the same as A on same.",
        "There are too few test lemmas to compare B with A on tiny.",
    ]
    assert [(row["verdict"], row["ci_low"], row["ci_high"]) for row in mirrored] == [("lower", -3, -1)]
    assert {row["verdict"] for row in lenient} == {"undecided"}


def test_each_excuse_for_an_error_is_told_apart(toy_db, tmp_path):
    path = shutil.copy(toy_db, tmp_path / "copy.duckdb")
    wrong = {"lemma": "kitap", "bundle": "N;NOM;SG", "gold": "kitap", "prediction": "x", "correct": False}
    wrong |= {"variant_correct": False, "rarest_feature_count": 3}
    cases = {
        "wrong": {},
        "correct": {"correct": True, "variant_correct": True},
        "stored variant": {"variant_correct": True},
        "flagged gold": {"bundle": "N;NOM;SG;ZZZ", "gold": "kitapça", "rarest_feature_count": 0},
        "unseen feature": {"rarest_feature_count": 0},
        "no answer": {"prediction": None},
    }
    labels = {"experiment": "toy", "dataset": "field", "task": "inflection", "split": "s", "system": "s", "seed": 1}
    with write(path) as connection:
        predictions = [wrong | case | {"item": item} for item, case in enumerate(cases.values())]
        insert(connection, "predictions", predictions, **labels, edit_distance=1, accepted_answers=1)
        found = rows(connection, "from outcomes where split = 's' order by item")
    assert [row["outcome"] for row in found] == list(cases)
