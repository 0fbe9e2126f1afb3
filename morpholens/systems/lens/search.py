"""Asking a trained network for its likeliest outputs, and for the probability of given ones."""

from collections.abc import Sequence

import numpy as np
import torch

from morpholens.systems.lens.batches import batches
from morpholens.systems.lens.network import Network
from morpholens.systems.lens.pointer import Pointer
from morpholens.systems.lens.vocabulary import END, FIRST_CHARACTER, PAD, UNKNOWN, Example, Vocabulary

MARGIN = 4.0  # a hypothesis this many nats behind its item's best is dropped
ITEMS_AT_ONCE = 256


@torch.inference_mode()
def beam_search(
    network: Network, vocabulary: Vocabulary, inputs: Sequence[Example], beam: int, growth: int, device: str
) -> list[dict[str, float]]:
    """For each input, outputs with their log probabilities. None outgrows its source by more than `growth`."""
    found: list[dict[str, float]] = [{} for _ in inputs]
    ids = vocabulary.encode([example.source for example in inputs])
    source = torch.from_numpy(ids).to(device)
    features = vocabulary.encode_features([example.features for example in inputs])
    memory = network.encode(source, torch.from_numpy(features).to(device))
    limits = np.array([len(example.source) + growth for example in inputs])
    alphabet = FIRST_CHARACTER + len(vocabulary.characters)

    # One row per live hypothesis; `item` says whose it is.
    item, scores = np.arange(len(inputs)), np.zeros(len(inputs))
    written = np.full((len(inputs), 1), END)
    pointer, state = Pointer.start(ids), None
    best_finished = np.full(len(inputs), -np.inf)
    while len(item):
        rows, *step = (
            torch.from_numpy(array.astype(np.int64)).to(device)
            for array in (item, written[:, -1:], pointer.position[:, None], pointer.runs[:, None])
        )
        actions, state = network.decode(memory.take(rows), step[0], step[1], step[2], state)
        writing, copying = actions[:, 0].clamp(min=-30).exp().cpu().split([network.alphabet, ids.shape[1]], dim=1)
        characters = torch.nn.functional.pad(writing, (0, alphabet - network.alphabet), value=1e-12)
        characters.scatter_add_(1, torch.from_numpy(ids[item]), copying)
        totals = scores[:, None] + characters.log().numpy()  # [rows, alphabet]
        totals[:, [PAD, UNKNOWN]] = -np.inf
        totals[written.shape[1] > limits[item], FIRST_CHARACTER:] = -np.inf

        leader = best_finished.copy()
        np.maximum.at(leader, item, totals.max(axis=1))
        parent, character = np.nonzero(totals >= leader[item, None] - MARGIN)
        order = np.lexsort((-totals[parent, character], item[parent]))
        owners = item[parent[order]]
        kept = order[np.arange(len(order)) - np.searchsorted(owners, owners) < beam]
        parent, character = parent[kept], character[kept]

        for row in parent[character == END]:
            found[item[row]][vocabulary.decode(written[row].tolist())] = float(totals[row, END])
            best_finished[item[row]] = max(best_finished[item[row]], totals[row, END])
        parent, character = parent[character != END], character[character != END]
        item, scores = item[parent], totals[parent, character]
        written = np.column_stack([written[parent], character])
        pointer = pointer.take(parent).advance(ids[item], character)
        rows = torch.from_numpy(parent).to(device)
        state = (state[0][:, rows], state[1][:, rows])
    return found


@torch.inference_mode()
def log_probabilities(network: Network, vocabulary: Vocabulary, examples: Sequence[Example], device: str) -> np.ndarray:
    order = sorted(range(len(examples)), key=lambda i: len(examples[i].target))
    totals: list[float] = []
    for batch in batches([examples[i] for i in order], vocabulary, ITEMS_AT_ONCE // 2, device):
        memory = network.encode(batch.source, batch.features)
        actions, _ = network.decode(memory, batch.previous, batch.position, batch.runs)
        totals += network.likelihood(actions, batch.source, batch.target).sum(1).tolist()
    return np.array(totals)[np.argsort(order)]
