"""A trained model as one file: arrays and JSON in a zip, so loading it runs no code."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from morpholens.errors import MorphoLensError
from morpholens.systems.lens.ensemble import Ensemble
from morpholens.systems.lens.ranking import Ranker
from morpholens.systems.lens.settings import Settings
from morpholens.systems.lens.vocabulary import Example, Vocabulary

FORMAT = 1


class Model(NamedTuple):
    without: tuple[str, ...]
    examples: list[Example]
    ensemble: Ensemble
    ranker: Ranker


def write(path: Path, model: Model) -> None:
    ensemble = model.ensemble
    bundles = {bundle: i for i, bundle in enumerate(dict.fromkeys(example.features for example in model.examples))}
    description = {
        "format": FORMAT,
        "without": model.without,
        "settings": ensemble.settings._asdict(),
        "growth": ensemble.growth,
        "characters": ensemble.vocabulary.characters,
        "features": ensemble.vocabulary.features,
        "bundles": list(bundles),
        "examples": [(source, bundles[features], target) for source, features, target in model.examples],
    }
    arrays = model.ranker._asdict() | {"description": np.frombuffer(json.dumps(description).encode(), np.uint8)}
    for index, member in enumerate(ensemble.members):
        arrays |= {f"{index}.{name}": weight.cpu().numpy() for name, weight in member.network.state_dict().items()}
    with Path(path).open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read(path: Path, device: str) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        description = json.loads(arrays["description"].tobytes())
        if description["format"] != FORMAT:
            raise MorphoLensError(f"{path} is a model in format {description['format']}; this version reads {FORMAT}.")
        vocabulary = Vocabulary(description["characters"], description["features"])
        ensemble = Ensemble(vocabulary, Settings(**description["settings"]), description["growth"], 0, device)
        for index, (network, *_) in enumerate(ensemble.members):
            network.load_state_dict({name: torch.tensor(arrays[f"{index}.{name}"]) for name in network.state_dict()})
        ranker = Ranker(arrays["ranking"], arrays["confidence"])
    bundles = list(map(tuple, description["bundles"]))
    examples = [Example(source, bundles[bundle], target) for source, bundle, target in description["examples"]]
    return Model(tuple(description["without"]), examples, ensemble, ranker)
