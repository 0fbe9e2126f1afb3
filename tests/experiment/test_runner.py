import json
import signal
import subprocess
import sys
import time

import pytest
from distributed import LocalCluster

import morpholens
from morpholens.cli.run import main

SMALL = ("--dataset", "tur-reference", "--size", 50, "--size", 100, "--seed", 1, "--seed", 2, "--split", "random")
OWN_SYSTEMS = """
import os, pathlib, time

class Peek:
    def fit(self, train): pass
    def predict(self, inputs): return [item.form or "blank" for item in inputs]

class Fragile(Peek):
    def fit(self, train):
        with open("log", "a") as log: print(len(train), file=log)
        trouble = pathlib.Path("trouble").read_text() if len(train) == 100 else ""
        if trouble == "raise": raise ValueError("no luck")
        if trouble == "die": os._exit(9)
        if trouble == "hang": time.sleep(60)
"""


@pytest.fixture
def run(db, cli):
    return lambda *arguments, **options: cli(*arguments, command=main, **options)


@pytest.fixture
def own_systems(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(OWN_SYSTEMS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    monkeypatch.delitem(sys.modules, "own", raising=False)
    return tmp_path


def query(sql):
    return morpholens.connect().execute(sql).fetchall()


def stored(name):
    tables = ("predictions", "split_items", "results", "comparisons")
    return [
        query(f"select * exclude (experiment) from {table} where experiment = '{name}' order by all")
        for table in tables
    ]


def test_with_only_the_reference_lexicon_the_default_run_is_a_demonstration(run):
    assert "demonstration" in run("rules", "--size", 50, "--seed", 1).stderr
    assert query("select distinct dataset, demonstration from results") == [("tur-reference", True)]


def test_workers_and_a_cluster_give_the_same_rows_and_only_the_same_name_is_replaced(run):
    run(*SMALL, "--name", "one", "--workers", 1)
    run(*SMALL, "--name", "two", "--system", "atomic-rules")
    run(*SMALL, "--name", "two", "--workers", 2)
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        run(*SMALL, "--name", "cluster", "--scheduler", cluster.scheduler_address)
    assert stored("one") == stored("two") == stored("cluster")
    assert list(map(len, stored("one"))) == [6000, 1600, 6, 6]


def test_a_users_class_never_sees_an_answer(run, own_systems):
    run(*SMALL, "--system", "own:Peek")
    assert query("select distinct experiment, prediction from predictions") == [("custom", "blank")]


@pytest.mark.parametrize(("trouble", "message"), [("raise", "ValueError: no luck"), ("die", "worker process died")])
def test_a_failed_run_loses_no_other_and_is_the_only_one_retried(run, own_systems, trouble, message):
    (own_systems / "trouble").write_text(trouble)
    assert message in run(*SMALL, "--system", "own:Fragile", fails=True).stderr
    assert query("select train_size from results") == [(50,)]
    (own_systems / "trouble").write_text("")
    run(*SMALL, "--system", "own:Fragile")
    assert sorted((own_systems / "log").read_text().split()) == ["100"] * 4 + ["50"] * 2
    assert query("select count(*) from runs where error is null") == [(4,)]


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_grid_resumes(run, db, own_systems, interruption):
    (own_systems / "trouble").write_text("hang")
    arguments = [*map(str, SMALL), "--system", "own:Fragile", "--workers", "1"]
    script = "import signal; signal.signal(2, signal.default_int_handler); from morpholens.cli.run import main; main()"
    with subprocess.Popen([sys.executable, "-c", script, *arguments], stderr=subprocess.PIPE) as process:
        while not list(db.parent.glob("*.runs/*/*.json")) and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.2)
        process.send_signal(interruption)
        assert b"Traceback" not in process.communicate()[1]
    (own_systems / "trouble").write_text("")
    assert "Resuming: 1 of 4" in run(*arguments).stderr


def test_an_exported_split_runs_and_scores_as_it_did(run, cli, tmp_path):
    run(*SMALL, "--name", "sampled", "--system", "feature-rules")
    cli("export", "split", "sampled", "--size", 100, "--seed", 2, "-o", tmp_path / "split")
    train, dev, test = (tmp_path / "split" / f"{part}.tsv" for part in ("train", "dev", "test"))
    run("--name", "files", "--train", train, "--dev", dev, "--test", test, "--system", "feature-rules")
    answers = "select lemma, prediction, bundle from predictions where experiment = '{}' and {} order by item"
    assert query(answers.format("files", "true")) == query(answers.format("sampled", "seed = 2 and train_size = 100"))

    cli("score", "--gold", test, "--predictions", test, "--train", train, "--name", "sampled")
    assert query("select train_size, seeds, accuracy from results where system = 'test'") == [(100, 1, 100)]
    cli("export", "experiment", "sampled", "-o", tmp_path / "all", "--format", "json")
    assert len(json.loads((tmp_path / "all" / "results.json").read_text())) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--system", "nope"], "no system called"),
        (["--system", "nope:Nope"], "Cannot import"),
        (["--dataset", "nope"], "No dataset called"),
        (["--size", "0"], "numbers from 1"),
        (["--task", "analysis"], "does not do analysis"),
        (["--train", __file__], "both --train and --test"),
        (["nope"], "neither a file"),
    ],
)
def test_a_mistaken_request_is_explained(run, arguments, message):
    assert message in run(*arguments, fails=True).stderr
