"""Fine-tuning a Hugging Face text-to-text model, with each feature added as a new token."""

import os
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from morpholens.errors import MorphoLensError
from morpholens.systems.base import Context, Item
from morpholens.systems.seq2seq.encoding import answer, is_tag, source_tokens, target_tokens
from morpholens.systems.seq2seq.training import MOST_UPDATES, Schedule, optimise, repeatable, updates_for
from morpholens.systems.seq2seq.vocabulary import padded

DEFAULT_MODEL = "google/mt5-small"
MODEL_VARIABLE = "MORPHOLENS_PRETRAINED"
BATCH_SIZE = 16
NO_LABEL = -100


class Pretrained:
    def __init__(self, context: Context) -> None:
        self.context = context

    def fit(self, train: Sequence[Item]) -> None:
        task, device, seed = self.context.task, self.context.device, self.context.seed
        pairs = [(source_tokens(item, task), target_tokens(item, task)) for item in train]
        tags = sorted({token for pair in pairs for side in pair for token in side if is_tag(token)})

        with repeatable(seed):
            self.tokenizer, self.network = _load(os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL)
            self.tokenizer.add_tokens(tags)
            self.network.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
            self.network.to(device)
            self.tags = dict(zip(self.tokenizer.convert_tokens_to_ids(tags), tags, strict=True))
            sources = [self._encode(source) for source, _ in pairs]
            targets = [self._encode(target) for _, target in pairs]
            self.longest = max(map(len, targets), default=1)

            def loss(batch: list[int]) -> Tensor:
                labels = padded([targets[index] for index in batch], device, NO_LABEL)
                return self.network(**self._inputs([sources[index] for index in batch]), labels=labels).loss

            updates = updates_for(len(train), BATCH_SIZE, MOST_UPDATES[self.context.effort])
            schedule = Schedule(updates, BATCH_SIZE, learning_rate=1e-3, weight_decay=0)
            optimise(self.network, loss, list(map(len, sources)), schedule, seed)

    def predict(self, inputs: Sequence[Item]) -> list[str]:
        sources = [self._encode(source_tokens(item, self.context.task)) for item in inputs]
        with repeatable(self.context.seed):
            return [
                self._decode(row)
                for start in range(0, len(sources), BATCH_SIZE)
                for row in self.network.generate(
                    **self._inputs(sources[start : start + BATCH_SIZE]), max_new_tokens=2 * self.longest
                ).tolist()
            ]

    def _encode(self, tokens: list[str]) -> list[int]:
        return self.tokenizer("".join(tokens)).input_ids

    def _decode(self, numbers: list[int]) -> str:
        text = self.tokenizer.decode([n for n in numbers if n not in self.tags], skip_special_tokens=True)
        return answer([*text, *(self.tags[n] for n in numbers if n in self.tags)], self.context.task)

    def _inputs(self, rows: list[list[int]]) -> dict[str, Tensor]:
        source = padded(rows, self.context.device, self.tokenizer.pad_token_id)
        return {"input_ids": source, "attention_mask": source != self.tokenizer.pad_token_id}


def _load(name: str) -> tuple[Any, Any]:
    try:
        return AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise MorphoLensError(
            f"Cannot load the text-to-text model {name}. Set {MODEL_VARIABLE} to another name or to a folder. {reason}"
        ) from error
