"""Train and predict one SIGMORPHON 2022 set with lens at low effort, and with Yoyodyne's default Transformer.

    python benchmarks/yoyodyne_race.py PATH/TO/yoyodyne [DATASET]

Yoyodyne belongs in an environment of its own. Whole commands are timed, with all cores. Both read the files that
`morpholens export split` writes, and neither has a development set to choose by.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from timing import command

import morpholens
from morpholens.text.strings import normal

EPOCHS = 50


def run_lens() -> tuple[float, float]:
    """Seconds, and accuracy."""
    files = ("--train", "train.tsv", "--test", "test.tsv")
    cost = command("morpholens-run", "--name", "race", *files, "--system", "lens", "--effort", "low", repeat=3)
    (accuracy,) = morpholens.connect().execute("select accuracy from results where experiment = 'race'").fetchone()
    return cost.seconds, accuracy


def run_yoyodyne(program: Path) -> tuple[float, float]:
    # It insists on a validation file. It gets a token one, so that validating costs it nothing.
    Path("val.tsv").write_bytes(b"".join(Path("train.tsv").read_bytes().splitlines(keepends=True)[:8]))
    encoders = {
        "source_encoder": {"class_path": "yoyodyne.models.modules.TransformerEncoder"},
        "features_encoder": True,
    }
    settings = {
        "seed_everything": 1,
        "model": {"class_path": "yoyodyne.models.TransformerModel", "init_args": encoders},
        "data": {
            "model_dir": "model",
            "features_col": 3,
            "train": "train.tsv",
            "val": "val.tsv",
            "predict": "test.tsv",
        },
        "trainer": {"max_epochs": EPOCHS, "check_val_every_n_epoch": EPOCHS, "enable_progress_bar": False},
    }
    Path("fit.yaml").write_text(json.dumps(settings))
    Path("predict.yaml").write_text(json.dumps(settings | {"prediction": {"path": "answers.txt"}}))
    fit = command(program, "fit", "--config", "fit.yaml")
    predict = command(program, "predict", "--config", "predict.yaml", "--ckpt_path", max(Path().rglob("*.ckpt")))
    answers, lines = (Path(name).read_text(encoding="utf-8").splitlines() for name in ("answers.txt", "test.tsv"))
    right = [normal(answer) == line.split("\t")[1] for answer, line in zip(answers, lines, strict=True)]
    return fit.seconds + predict.seconds, 100 * sum(right) / len(right)


def race(program: Path, dataset: str = "tur") -> None:
    command("morpholens-run", "sigmorphon2022-small", "--dataset", dataset, "--system", "atomic-rules")
    command("morpholens", "export", "split", "sigmorphon2022-small", "--output", "split")
    os.chdir("split")
    for system, (seconds, accuracy) in {"lens": run_lens(), "Yoyodyne": run_yoyodyne(program)}.items():
        print(f"{system}: {accuracy:.1f}% in {seconds:.1f} s")


if __name__ == "__main__":
    yoyodyne = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MORPHOLENS_DB"] = f"{folder}/morpholens.duckdb"
        os.chdir(folder)
        race(yoyodyne, *sys.argv[2:])
