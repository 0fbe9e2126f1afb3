"""A dataset's inflection model: trained once, and kept in the cache."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from morpholens.errors import MorphoLensError, Report
from morpholens.lexicon.items import usable_items
from morpholens.resources import VERSION, cache_folder
from morpholens.store.connection import Connection
from morpholens.systems.base import Context
from morpholens.systems.devices import check_device
from morpholens.systems.registry import check_usable

if TYPE_CHECKING:
    from morpholens.systems.lens import Lens

EFFORTS = ("high", "normal", "low")


class NoModel(MorphoLensError):
    """No model of this dataset has been trained yet."""


def model_of(
    connection: Connection, dataset: str, *, effort: str | None, train: bool, device: str, report: Report
) -> "Lens":
    """The cached model of that effort or, with no effort named, the best one there is."""
    if effort not in (*EFFORTS, None):
        raise MorphoLensError(f"The effort is one of {', '.join(EFFORTS)}, not {effort!r}.")
    files = _model_files(connection, dataset)
    for file in [files[effort]] if effort else files.values():
        if file.is_file():
            check_usable("lens")
            try:
                return _load(file)
            except Exception:  # a damaged archive can raise almost anything
                report(f"The cached model {file} is damaged.")
    if not train:
        raise NoModel(f"No model of {dataset} is cached. `morpholens inflect {dataset} --train` trains one.")
    return _train(connection, dataset, Context(effort=effort or "normal", device=device), files, report)


def _model_files(connection: Connection, dataset: str) -> dict[str, Path]:
    """Named after the records, so a dataset that changes never gets its old model."""
    query = "select count(*), bit_xor(hash(lemma, form, bundle)) from records where dataset = ?"
    content = connection.execute(query, [dataset]).fetchone()
    digest = hashlib.sha256(repr((content, VERSION)).encode()).hexdigest()[:16]
    return {effort: cache_folder() / "models" / f"{dataset}-{digest}-{effort}.lens" for effort in EFFORTS}


def _train(connection: Connection, dataset: str, context: Context, files: dict[str, Path], report: Report) -> "Lens":
    check_usable("lens")
    check_device(context.device)
    from morpholens.systems.lens import Lens

    items = usable_items(connection, dataset)
    if not items:
        raise MorphoLensError(f"Every record of {dataset} has an anomalous tag, so there is nothing to learn from.")
    report(f"Training lens on {len(items):,} records of {dataset}, at {context.effort} effort. This happens once.")
    model = Lens(context)
    model.fit(items)
    file = files[context.effort]
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.{os.getpid()}.part")
    model.save(partial)
    partial.replace(file)
    return model


@lru_cache(maxsize=4)
def _load(file: Path) -> "Lens":
    from morpholens.systems.lens import Lens

    return Lens.load(file)
