"""A verb's clause-level table. Its rows are made when they are asked for, and never kept."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from morpholens.clauses.frames import Frame
from morpholens.clauses.grammar import Argument, Clause, Grammar, MissingForm, Verb, repeats, sentence_types
from morpholens.systems.base import Item
from morpholens.text import bundles

Arguments = tuple[Argument, ...]


class _Block(NamedTuple):
    """The cells that share a frame, and a tense, aspect and mood."""

    tam: str
    argument_sets: Sequence[Arguments]
    types: Sequence[tuple[bool, bool]]

    @property
    def size(self) -> int:
        return len(self.argument_sets) * len(self.types)

    def clause(self, index: int) -> Clause:
        arguments, kind = divmod(index, len(self.types))
        return Clause(self.tam, *self.types[kind], self.argument_sets[arguments])


class ClauseTable:
    def __init__(self, grammar: Grammar, verb: Verb, frames: Sequence[Frame]) -> None:
        self.grammar, self.verb, self.frames = grammar, verb, frames
        self._defaults = dict(grammar.defaults(verb))
        # Two frames with the same cases share their cells, and may give them two forms.
        self._by_cases: dict[tuple[str, ...], list[Frame]] = defaultdict(list)
        for frame in frames:
            self._by_cases[frame.cases].append(frame)

    def __len__(self) -> int:
        """The number of cells, including any that the word-level table cannot fill."""
        return sum(block.size for block in self._blocks)

    def __iter__(self) -> Iterator[Item]:
        return self.rows()

    def rows(self, features: str = "") -> Iterator[Item]:
        for clause in self.cells(features):
            yield from self.items(clause)

    def cells(self, features: str = "") -> Iterator[Clause]:
        """The cells that have all of the features: by frame, then tense, arguments, question and negation."""
        wanted = bundles.parse(features)
        flat = {feature.tag for feature in wanted if not feature.inner}
        layers = [str(feature) for feature in wanted if feature.inner]
        for tam, argument_sets, types in self._blocks:
            held = {*tam.split(";"), *(tag for argument in argument_sets[0] for tag in _case_tags(argument.case))}
            kinds = [(negative, question) for negative, question in types if flat - held <= _tags(negative, question)]
            for arguments in argument_sets if kinds else ():
                if all(any(bundles.has_features(str(one), layer) for one in arguments) for layer in layers):
                    yield from (Clause(tam, negative, question, arguments) for negative, question in kinds)

    def shuffled(self, random: Random) -> Iterator[Item]:
        """The rows in a random order. Only those that are taken get built."""
        starts = [0, *accumulate(block.size for block in self._blocks)]
        drawn: set[int] = set()
        while len(drawn) < starts[-1]:
            if (index := random.randrange(starts[-1])) not in drawn:
                drawn.add(index)
                block = bisect_right(starts, index) - 1
                yield from self.items(self._blocks[block].clause(index - starts[block]))

    def has_cell(self, clause: Clause) -> bool:
        cases = clause.cases
        return (
            clause.tam in self.grammar.tams
            and (clause.negative, clause.question) in sentence_types(clause.tam)
            and any(_fits(self.grammar, frame.reflexive, clause.arguments) for frame in self._by_cases.get(cases, ()))
            and clause.arguments in _members(self.grammar, tuple(self.grammar.subjects(clause.tam)), cases)
        )

    def items(self, clause: Clause) -> list[Item]:
        """The cell's forms: nearly always one, and none if the word-level table lacks a form that it needs."""
        forms: dict[str, None] = {}
        for frame in self._by_cases[clause.cases]:
            if _fits(self.grammar, frame.reflexive, clause.arguments):
                with suppress(MissingForm):
                    forms[self.grammar.realise(self.verb, clause, {**self._defaults, **frame.choices})] = None
        return [Item(self.verb.lemma, form, self.grammar.bundle(clause)) for form in forms]

    def missing_forms(self) -> list[str]:
        """The features of the word-level forms that some cell needs and the verb lacks."""
        missing = {}
        for clause in ClauseTable(self.grammar, self.verb, [Frame(())]).cells():
            try:
                self.grammar.realise(self.verb, clause, self._defaults)
            except MissingForm as error:
                missing[str(error)] = True
        return list(missing)

    @cached_property
    def _blocks(self) -> list[_Block]:
        blocks = []
        for cases, frames in self._by_cases.items():
            for tam in self.grammar.tams:
                argument_sets = self.grammar.argument_sets(self.grammar.subjects(tam), cases)
                if all(frame.reflexive for frame in frames):
                    argument_sets = [
                        arguments
                        for arguments in argument_sets
                        if any(_fits(self.grammar, frame.reflexive, arguments) for frame in frames)
                    ]
                if argument_sets:
                    blocks.append(_Block(tam, argument_sets, sentence_types(tam)))
        return blocks


def _fits(grammar: Grammar, always_reflexive: frozenset[str], arguments: Arguments) -> bool:
    return not always_reflexive or all(
        repeats(person, arguments[:1]) and reflexive == any(grammar.reflexivity(person))
        for case, person, reflexive in arguments
        if case in always_reflexive
    )


def _tags(negative: bool, question: bool) -> set[str]:
    return {tag for tag, present in (("NEG", negative), ("Q", question)) if present}


def _case_tags(case: str) -> tuple[str, ...]:
    return (bundles.cell(case), *bundles.atoms(case))


@cache
def _members(grammar: Grammar, subjects: tuple[str, ...], cases: tuple[str, ...]) -> frozenset[Arguments]:
    return frozenset(grammar.argument_sets(subjects, cases))
