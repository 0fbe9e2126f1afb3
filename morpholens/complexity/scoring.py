"""Measuring one corpus: which measures it supports, their scores, and what a reader of them should know."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from morpholens.complexity.conllu import UNSPECIFIED
from morpholens.complexity.corpus import Corpus, read_corpus
from morpholens.complexity.measures import Score, count_measures, unsupported
from morpholens.complexity.settings import MEASURES, Request, Sampling
from morpholens.complexity.treebanks import Treebank
from morpholens.errors import Report
from morpholens.lexicon.collector import collector_paused
from morpholens.resources import VERSION
from morpholens.sources.download import file_blob
from morpholens.store.connection import Row


class Measured(NamedTuple):
    """A row of complexity_corpora, and its rows of complexity_scores."""

    corpus: Row
    scores: list[Row]

    def as_row(self) -> Row:
        row = {"corpus": self.corpus["corpus"]} | {score["measure"]: score["mean"] for score in self.scores}
        row |= {f"{score['measure']}_sd": score["spread"] for score in self.scores}
        row |= self.corpus | {"samples": self.scores[0]["samples"], "seed": self.scores[0]["seed"]}
        return row | {"system": self.scores[-1]["system"], "null_reason": self.null_reasons()}

    def null_reasons(self) -> str | None:
        reasons: dict[str, list[str]] = {}
        for score in self.scores:
            if score["null_reason"]:
                reasons.setdefault(score["null_reason"], []).append(score["measure"])
        return "; ".join(f"{', '.join(measures)}: {reason}" for reason, measures in reasons.items()) or None


def measure_corpus(database: Path, treebank: Treebank, request: Request, report: Report) -> Measured:
    """Only ia touches the database: it stores its predictions there."""
    sampling, files = request.sampling, treebank.files()
    blobs = [blob for blob in map(file_blob, files) if blob]
    with collector_paused():
        corpus = read_corpus(files, request.encoding)
    scores = {measure: Score(null_reason=reason) for measure, reason in unsupported(corpus).items()}
    if counted := [measure for measure in request.measures if measure not in (*scores, "ia")]:
        scores |= count_measures(corpus, sampling, counted)
    shared = {
        "samples": sampling.samples,
        "seed": sampling.seed,
        "version": VERSION,
        "system": None,
        "experiment": None,
    }
    of_ia: Row = {"samples": 1}
    if "ia" in request.measures and "ia" not in scores:
        from morpholens.complexity.inflection import folds, inflection_accuracy

        experiment = f"{sampling.score_set.replace('measured', 'complexity')}-{treebank.name}"
        splits = folds(treebank.name, corpus, sampling, blobs)
        scores["ia"] = inflection_accuracy(
            database, experiment, splits, request.system, request.effort, sampling, report
        )
        of_ia |= {"system": request.system, "experiment": experiment} if splits else {}
    described = {
        "score_set": sampling.score_set,
        "corpus": treebank.name,
        "own_corpus": not treebank.pins,
        "language": treebank.language,
        "language_name": treebank.language_name,
        "wals_code": treebank.wals_code,
        "blobs": blobs,
        "sentences": len(corpus.sentence_starts),
        "corpus_words": corpus.words,
        "kept_words": len(corpus.tokens),
        "sample_size": sampling.sample_size,
        "with_replacement": sampling.with_replacement,
        "caveat": "; ".join(_caveats(corpus, sampling)) or None,
    }
    rows = [
        {"measure": measure} | scores[measure]._asdict() | shared | (of_ia if measure == "ia" else {})
        for measure in MEASURES
        if measure in request.measures
    ]
    return Measured(described, rows)


def _caveats(corpus: Corpus, sampling: Sampling) -> list[str]:
    def mean_over_tokens(values: list) -> float:
        return np.array(values)[corpus.tokens].mean()

    featured = mean_over_tokens([word.features != UNSPECIFIED for word in corpus.types])
    caveats = {
        f"{len(corpus.tokens):,} words are fewer than a sample, which repeats them and so lowers ttr, wh and lh": (
            len(corpus.tokens) < sampling.sample_size
        ),
        f"only {featured:.1%} of the words have features, so is, mfh and ia say little": 0 < featured < 0.1,
        "the words are very long, as in a script without spaces, which needs segmenting first": (
            mean_over_tokens([len(word.form) for word in corpus.types]) > 20
        ),
        "the script has over 256 characters, so ws cannot be compared with an alphabet's": (
            len(set("".join(word.form for word in corpus.types))) > 256
        ),
    }
    return [caveat for caveat, holds in caveats.items() if holds]
