"""Train and predict one SIGMORPHON 2022 set with Yoyodyne's default Transformer, then with lens at low effort.

    python benchmarks/yoyodyne_race.py PATH/TO/yoyodyne [--dataset tur]

Yoyodyne belongs in an environment of its own. Each system gets one thread, and is timed from start to exit.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from morpholens.experiment.given import benchmark_splits
from morpholens.experiment.plan import load_plan
from morpholens.systems.base import Context, Item
from morpholens.text.strings import normal

EPOCHS = 50


def timed(*commands: Sequence[str | Path], folder: Path) -> tuple[float, float]:
    """Wall and CPU seconds."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    environment = os.environ | {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    started, cpu_started = time.perf_counter(), cpu()
    for command in commands:
        subprocess.run(command, cwd=folder, env=environment, stdout=sys.stderr, check=True)
    return time.perf_counter() - started, cpu() - cpu_started


def run_yoyodyne(program: Path, folder: Path) -> tuple[float, float]:
    shared = {
        "seed_everything": 1,
        "model": {
            "class_path": "yoyodyne.models.TransformerModel",
            "init_args": {
                "source_encoder": {"class_path": "yoyodyne.models.modules.TransformerEncoder"},
                "features_encoder": True,
            },
        },
        "data": {
            "model_dir": "model",
            "features_col": 3,
            "train": "train.tsv",
            "val": "val.tsv",
            "predict": "test.tsv",
        },
        "trainer": {"max_epochs": EPOCHS, "check_val_every_n_epoch": EPOCHS, "enable_progress_bar": False},
    }
    (folder / "fit.yaml").write_text(json.dumps(shared))
    (folder / "predict.yaml").write_text(json.dumps(shared | {"prediction": {"path": "yoyodyne.txt"}}))
    fit = timed([program, "fit", "--config", "fit.yaml"], folder=folder)
    checkpoint = max(folder.rglob("*.ckpt"))
    predict = timed([program, "predict", "--config", "predict.yaml", "--ckpt_path", checkpoint], folder=folder)
    return fit[0] + predict[0], fit[1] + predict[1]


def lens_process() -> None:
    from morpholens.systems.lens import Lens

    def read(name: str) -> list[Item]:
        return [Item(*line.split("\t")) for line in Path(name).read_text(encoding="utf-8").splitlines()]

    lens = Lens(Context(seed=1, effort="low"))
    lens.fit(read("train.tsv"))
    answers = (prediction.answer + "\n" for prediction in lens.predict(read("test.tsv")))
    Path("lens.txt").write_text("".join(answers), encoding="utf-8")


def race(program: Path, dataset: str) -> None:
    (split,) = benchmark_splits(load_plan("sigmorphon2022-small", {"datasets": [dataset]}), print)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Yoyodyne insists on a validation file. It gets a token one, so that validating costs it nothing.
        for part, items in {"train": split.train, "val": split.train[:8], "test": split.test}.items():
            lines = (f"{item.lemma}\t{item.form}\t{item.bundle}\n" for item in items)
            (folder / f"{part}.tsv").write_text("".join(lines), encoding="utf-8")
        times = {
            "yoyodyne": run_yoyodyne(program, folder),
            "lens": timed([sys.executable, Path(__file__).resolve(), "--lens-process"], folder=folder),
        }
        for system, (wall, cpu) in times.items():
            answers = (folder / f"{system}.txt").read_text(encoding="utf-8").splitlines()
            right = sum(normal(answer) == item.form for answer, item in zip(answers, split.test, strict=True))
            print(
                f"{system}: {right} of {len(answers)} right ({right / len(answers):.1%}), {wall:.1f} s, {cpu:.1f} CPU s"
            )


if __name__ == "__main__":
    if sys.argv[1:] == ["--lens-process"]:
        lens_process()
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("yoyodyne", type=Path)
        parser.add_argument("--dataset", default="tur")
        arguments = parser.parse_args()
        race(arguments.yoyodyne.absolute(), arguments.dataset)
