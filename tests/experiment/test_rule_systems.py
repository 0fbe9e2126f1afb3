import json
import shutil

import pytest

from morpholens.cli.run import main as run
from morpholens.systems.base import Context, Item
from morpholens.systems.registry import create


def predict(system, train, lemma, bundle):
    learner = create(system, Context())
    learner.fit([Item(*line.split()) for line in train])
    return learner.predict([Item(lemma, "", bundle)])[0]


def test_atomic_rules_follow_the_nearest_ending_and_copy_for_an_unseen_bundle():
    train = ["city cities N;PL", "cat cats N;PL", "dog dogs N;PL"]
    assert [
        predict("atomic-rules", train, *asked) for asked in [("pity", "PL;N"), ("cow", "N;PL"), ("cow", "N;DU")]
    ] == [
        "pities",
        "cows",
        "cow",
    ]


def test_paradigm_memory_uses_a_known_form():
    train = ["tal tali N;PL", "tal talin N;GEN;PL", "mus miri N;PL"]
    assert predict("paradigm-memory", train, "mus", "N;GEN;PL") == "mirin"
    assert predict("atomic-rules", train, "mus", "N;GEN;PL") == "musin"


def test_feature_rules_compose_an_unseen_bundle():
    train = ["ev ev N;NOM;SG", "ev evde N;LOC;SG", "el eller N;NOM;PL"]
    assert predict("feature-rules", train, "diş", "N;LOC;PL") == "dişlerde"


def test_the_protocol_on_real_data_matches_the_prototype(real_db, tmp_path, cli):
    db = shutil.copy(real_db, tmp_path / "copy.duckdb")
    cli("rules", "--size", 500, "--split", "lemma-disjoint", "--db", db, command=run)
    results = json.loads(cli("sql", "from results", "--db", db, "--format", "json").stdout)
    accuracy = {(row["dataset"], row["system"]): row["accuracy"] for row in results}
    for dataset, prototype in (("urd", 65.2), ("evn", 42.8), ("ron", 55.1)):
        assert accuracy[dataset, "atomic-rules"] == pytest.approx(prototype, abs=7)
        assert accuracy[dataset, "paradigm-memory"] == accuracy[dataset, "atomic-rules"]
    sizes = {row["dataset"]: (row["items"] // 5, row["raw"]) for row in results}
    assert [sizes[name] for name in ("ckt", "urd", "ron:V", "ron")] == [
        (58, False),
        (329, False),
        (500, False),
        (500, True),
    ]
    gain = "select ci_low from comparisons where (dataset, system, baseline) = ('urd', 'feature-rules', 'atomic-rules')"
    assert json.loads(cli("sql", gain, "--db", db, "--format", "json").stdout)[0]["ci_low"] > 1
