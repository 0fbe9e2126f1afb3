"""Which bundles a form may have: a small classifier over its words and their pieces.

A bundle is a few choices: its flat features, its frame (which arguments, in order), and each argument's features.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from morpholens.systems.base import Item
from morpholens.systems.lens_tasks.shorthand import Shorthand, words
from morpholens.systems.seq2seq.training import Schedule, optimise, repeatable, updates_for
from morpholens.systems.seq2seq.vocabulary import PAD, padded
from morpholens.text.bundles import parse

FLAT, FRAME = "flat features", "frame"
WIDTH = 128
PIECE_LENGTHS = range(2, 6)
FEWEST_LEXEMES = 2  # a cue that one lexeme alone has would teach that lexeme's accidents
DROPPED_CUES = 0.1
BATCH_SIZE = 64
MOST_UPDATES = 1500
MARGIN = 6.0  # a bundle this many nats behind the best is dropped
NOT_ASKED = -100

Choice = tuple[str, ...]


def choices(bundle: str) -> dict[str, Choice]:
    arguments = {feature.tag: tuple(map(str, feature.inner)) for feature in parse(bundle) if feature.inner}
    flat = tuple(feature.tag for feature in parse(bundle) if not feature.inner)
    return {FLAT: flat, FRAME: tuple(arguments), **arguments}


class Classifier(nn.Module):
    """B is the batch, and C the options of all choices. An option's weights are the sum of its parts' weights."""

    def __init__(self, cues: int, options: dict[str, list[Choice]]) -> None:
        super().__init__()
        owned = [{(slot, *option), *option} for slot in options for option in options[slot]]
        parts = sorted(set().union(*owned), key=str)
        self.parts = nn.Buffer(torch.tensor([[float(part in own) for own in owned] for part in parts]))  # parts, C
        self.sizes = list(map(len, options.values()))
        self.cues = nn.EmbeddingBag(cues, WIDTH, mode="sum")
        self.hidden = nn.Linear(WIDTH, WIDTH)
        self.out = nn.Linear(WIDTH, len(parts))
        nn.init.normal_(self.cues.weight, std=0.02)

    def forward(self, cues: Tensor) -> list[Tensor]:
        """For each choice, the log probabilities of its options."""
        kept = cues != PAD
        if self.training:
            kept &= torch.rand(cues.shape, device=cues.device) > DROPPED_CUES
        x = self.cues(cues, per_sample_weights=kept.float())  # B, WIDTH
        scores = self.out(x + self.hidden(x).relu()) @ self.parts  # B, C
        return [choice.log_softmax(1) for choice in scores.split(self.sizes, 1)]


class Tagger:
    def __init__(self, train: Sequence[Item], shorthand: Shorthand, seed: int, device: str) -> None:
        self.shorthand, self.device = shorthand, device
        lexemes = defaultdict(set)
        for item in train:
            for cue in self._cues(item.form):
                lexemes[cue].add(item.lemma)
        general = [cue for cue in lexemes if len(lexemes[cue]) >= FEWEST_LEXEMES]
        self.numbers = {cue: number for number, cue in enumerate(general, PAD + 1)}
        inputs = [self._encode(item.form) for item in train]

        made = [choices(item.bundle) for item in train]
        slots = dict.fromkeys(slot for row in made for slot in row)
        self.options = {slot: sorted({row[slot] for row in made if slot in row}) for slot in slots}
        gold = [[self.options[slot].index(row[slot]) if slot in row else NOT_ASKED for slot in slots] for row in made]

        def loss(batch: list[int]) -> Tensor:
            scores = self.classifier(padded([inputs[index] for index in batch], device))
            wanted = torch.tensor([gold[index] for index in batch], device=device).T  # choices, B
            losses = [F.nll_loss(score, option, reduction="sum") for score, option in zip(scores, wanted, strict=True)]
            return torch.stack(losses).sum() / len(batch)

        with repeatable(seed):
            self.classifier = Classifier(len(general) + 1, self.options).to(device)
            schedule = Schedule(updates_for(len(train), BATCH_SIZE, MOST_UPDATES), BATCH_SIZE, learning_rate=1e-2)
            optimise(self.classifier, loss, list(map(len, inputs)), schedule, seed)

    @torch.inference_mode()
    def bundles(self, form: str, most: int) -> dict[str, float]:
        """The likeliest bundles, with their log probabilities."""
        with repeatable(0):
            scores = self.classifier(padded([self._encode(form)], self.device))
        likely = {
            slot: heapq.nlargest(most, zip(score[0].tolist(), options, strict=True))
            for (slot, options), score in zip(self.options.items(), scores, strict=True)
        }
        found = []
        for frame_score, frame in likely[FRAME]:
            growing = [(frame_score + score, flat) for score, flat in likely[FLAT]]
            for case in frame:
                arguments = [(score, f"{case}({','.join(inner)})") for score, inner in likely[case]]
                growing = heapq.nlargest(most, ((a + b, (*start, new)) for a, start in growing for b, new in arguments))
            found += growing
        best = heapq.nlargest(most, found)
        return {";".join(bundle): score for score, bundle in best if score >= best[0][0] - MARGIN}

    def _encode(self, form: str) -> list[int]:
        return [self.numbers[cue] for cue in self._cues(form) if cue in self.numbers] or [PAD]

    def _cues(self, form: str) -> list[str]:
        """Words, pairs of neighbours with the lexeme's own words masked, and pieces of all but the commonest words."""
        found, closing = words(form)
        masked = ["^", *(word if word in self.shorthand.function_words else "_" for word in found), closing]
        spelled = [f"<{word}>" for word in found if word not in self.shorthand.symbols]
        pieces = [word[i : i + n] for word in spelled for n in PIECE_LENGTHS for i in range(len(word) - n + 1)]
        return [*(f" {word}" for word in [*found, closing]), *map(" ".join, pairwise(masked)), *pieces]
