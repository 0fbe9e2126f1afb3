"""The paper's sampler and its two learning curves, over generated tables or a dataset's own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from random import Random
from typing import NamedTuple

from morpholens.clauses.population import Population, Table
from morpholens.errors import MorphoLensError, Report
from morpholens.experiment.splits import Split
from morpholens.experiment.tasks import accepted_answers, with_sources
from morpholens.sources.catalogue import REFERENCE
from morpholens.systems.base import Item

FEWEST_LEXEMES = 10
# Both curves start from a tenth of the training lexemes, and multiply either the examples or the lexemes by these.
GROWTH = (1, 2, 5, 10)
MORE_EXAMPLES, MORE_LEXEMES = "more-examples", "more-lexemes"


class Design(NamedTuple):
    """The defaults are the paper's: 10,000 examples from 500 tables."""

    lexemes: int = 500
    per_table: int = 20
    seed: int = 1
    task: str = "inflection"


def sample(population: Population, design: Design, report: Report) -> Split:
    """Equally many examples from each table, with the lexemes split 80/10/10."""
    if design.task == "reinflection" and design.per_table < 2:
        raise MorphoLensError("Reinflection needs at least 2 examples from each table.")
    name, tables = population.name, population.tables
    lemmas = sorted(tables)
    Random(design.seed).shuffle(lemmas)
    drawn: list[list[Item]] = []
    too_small = 0
    for lemma in lemmas:
        if len(drawn) == design.lexemes:
            break
        items = _draw(tables, lemma, design.per_table, design)
        if len(items) == design.per_table:
            drawn.append(items)
        else:
            too_small += 1
    if len(drawn) < FEWEST_LEXEMES:
        raise MorphoLensError(
            f"An 80/10/10 split needs {FEWEST_LEXEMES} tables of {design.per_table:,} rows or more, and {name} has "
            f"{len(drawn)}. " + ("Lower --per-table." if too_small else "Give more verbs.")
        )
    if too_small:
        report(f"Left out {too_small:,} tables of fewer than {design.per_table:,} rows.")
    tenth = round(len(drawn) / 10)
    test, dev, train = map(_in_turn, (drawn[:tenth], drawn[tenth : 2 * tenth], drawn[2 * tenth :]))
    return Split(
        name,
        "lemma-disjoint",
        design.seed,
        train,
        test,
        task=design.task,
        dev=dev,
        source_dataset=population.dataset,
        blobs=population.blobs,
        demonstration=population.dataset == REFERENCE,
    )


def learning_curves(population: Population, design: Design, report: Report) -> list[Split]:
    """More examples of the same lexemes, and as many examples of more lexemes. All share one test set."""
    name, tables = population.name, population.tables
    whole = sample(population, design, report)
    lemmas = _lemmas(whole.train)
    fewest = len(lemmas) // GROWTH[-1]
    if not fewest:
        raise MorphoLensError(f"The curves need {GROWTH[-1]} training lexemes, and {name} gives {len(lemmas)}.")
    answers = (item for lemma in _lemmas(whole.test) for item in tables[lemma])
    whole = replace(whole, accepted=accepted_answers(whole.test, answers, design.task))
    smallest = fewest * design.per_table

    many = _in_turn([_draw(tables, lemma, design.per_table * GROWTH[-1], design) for lemma in lemmas[:fewest]])
    sizes = [smallest * factor for factor in GROWTH if smallest * factor <= len(many)]
    if len(sizes) < len(GROWTH):
        report(f"The tables are small, so the curve of more examples stops at {sizes[-1]:,}.")
    splits = [replace(whole, name=MORE_EXAMPLES, train=many[: sizes[-1]], sizes=sizes)]
    for factor in (factor for factor in GROWTH if factor <= design.per_table):
        used = set(lemmas[: fewest * factor])
        train = [item for item in whole.train if item.lemma in used][:smallest]
        splits.append(replace(whole, name=f"{MORE_LEXEMES}-{len(used):04}", train=train))
    return splits


def _draw(tables: Mapping[str, Table], lemma: str, count: int, design: Design) -> list[Item]:
    """A larger draw from a table begins with the smaller one."""
    random = Random(f"{design.seed} {lemma}")
    rows = tables[lemma].shuffled(random)
    items = list(islice(rows, design.per_table))
    if design.task != "reinflection":
        return items + list(islice(rows, count - len(items)))
    pairs = with_sources(items, items, random)
    more = list(islice(rows, count - len(items)))
    return pairs + with_sources(more, items + more, random)


def _in_turn(draws: Sequence[Sequence[Item]]) -> list[Item]:
    """One example of each table, then a second of each, so that any first n are spread evenly."""
    return [item for item in chain.from_iterable(zip_longest(*draws)) if item]


def _lemmas(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(item.lemma for item in items))
