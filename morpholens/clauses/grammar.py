"""What every clause grammar shares: the cells of a table, and the words that a grammar builds them from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import ClassVar, NamedTuple

from morpholens.text import bundles
from morpholens.text.strings import normal

SUBJECT = "NOM"
IMPERATIVE = "IMP"

Choices = Mapping[str, str]


class Argument(NamedTuple):
    case: str
    person: str  # with its number, gender and formality: `3,SG,FEM`
    reflexive: bool = False

    def __str__(self) -> str:
        return f"{self.case}({self.person}{',RFLX' * self.reflexive})"


class Clause(NamedTuple):
    """One cell of a clause-level table."""

    tam: str  # tense, aspect and mood: `IND;PST;PROG`
    negative: bool
    question: bool
    arguments: tuple[Argument, ...]  # the subject first

    @property
    def subject(self) -> str:
        return self.arguments[0].person

    @property
    def objects(self) -> tuple[Argument, ...]:
        return self.arguments[1:]

    @property
    def cases(self) -> tuple[str, ...]:
        return tuple(argument.case for argument in self.objects)

    def has(self, tag: str) -> bool:
        return tag in self.tam.split(";")


class MissingForm(LookupError):
    """The word-level table lacks a form, so the clauses that need it are left out."""


class Verb:
    """A lemma with its word-level table: (bundle, form) pairs in the order of their file."""

    def __init__(self, lemma: str, forms: Iterable[tuple[str, str]] = ()) -> None:
        self.lemma = normal(lemma)
        self.forms = list(forms)
        self._found: dict[str, str | None] = {}

    def find(self, features: str) -> str | None:
        """The form that has these features and the fewest others. Of several variants, the first."""
        if features not in self._found:
            pos = bundles.part_of_speech(features)
            matches = [
                (bundle, form)
                for bundle, form in self.forms
                if bundles.part_of_speech(bundle) == pos and bundles.has_features(bundle, features)
            ]
            best = min(matches, key=lambda match: len(bundles.features(match[0])), default=None)
            self._found[features] = normal(best[1]) if best else None
        return self._found[features]

    def form(self, features: str) -> str:
        if form := self.find(features):
            return form
        raise MissingForm(features)


class Grammar(ABC):
    """A language's clauses. A subclass lists what the language distinguishes, and spells out one cell in `words`."""

    name: ClassVar[str]  # begins with the ISO 639-3 code
    title: ClassVar[str]
    word_datasets: ClassVar[Sequence[str]] = ()  # where its word-level tables come from, best first
    needs_words: ClassVar[bool] = True
    tams: ClassVar[Sequence[str]]
    persons: ClassVar[Sequence[str]]
    imperative_persons: ClassVar[Sequence[str]] = ()
    cases: ClassVar[Sequence[str]]  # besides the subject's
    # What varies by verb and is not in its word-level table. A choice named after a case picks that case's marker.
    choices: ClassVar[Mapping[str, Sequence[str]]] = {}
    # This grammar's tag for one that other languages use.
    equivalents: ClassVar[Mapping[str, str]] = {}
    bundle_order: ClassVar[Sequence[str]] = ("tam", "subject", "NEG", "Q", "objects")

    def __init__(self, *, mrl_spelling: bool = False) -> None:
        """With `mrl_spelling`, the grammar repeats the systematic slips of the MRL 2022 data."""
        self.mrl_spelling = mrl_spelling

    @abstractmethod
    def words(self, verb: Verb, clause: Clause, choices: Choices) -> Iterable[str]:
        """The clause's words in order, without punctuation. Empty strings are dropped."""

    def covers(self, verb: Verb) -> bool:
        return bool(verb.forms) or not self.needs_words

    def defaults(self, verb: Verb) -> Choices:
        return {name: values[0] for name, values in self.choices.items()}

    def subjects(self, tam: str) -> Sequence[str]:
        return self.imperative_persons if tam == IMPERATIVE else self.persons

    def reflexivity(self, person: str) -> Sequence[bool]:
        """Whether an argument that repeats an earlier one is reflexive. A third person may be somebody else."""
        return (False, True) if person.startswith("3") else (True,)

    def allows(self, arguments: tuple[Argument, ...]) -> bool:
        return True

    def punctuation(self, clause: Clause) -> str:
        return "?" if clause.question else "!" if clause.tam == IMPERATIVE else "."

    def bundle(self, clause: Clause) -> str:
        subject, *objects = map(str, clause.arguments)
        parts = {"tam": [clause.tam], "subject": [subject], "objects": objects}
        parts |= {"NEG": ["NEG"] * clause.negative, "Q": ["Q"] * clause.question}
        return ";".join(tag for part in self.bundle_order for tag in parts[part])

    def realise(self, verb: Verb, clause: Clause, choices: Choices) -> str:
        return normal(" ".join(filter(None, self.words(verb, clause, choices))) + self.punctuation(clause))

    def argument_sets(self, subjects: Sequence[str], cases: tuple[str, ...]) -> list[tuple[Argument, ...]]:
        """Every way to fill the subject and the cases with pronouns."""
        return _argument_sets(self, tuple(subjects), cases)


def sentence_types(tam: str) -> list[tuple[bool, bool]]:
    """The (negative, question) pairs. A command cannot be a question."""
    questions = (False,) if tam == IMPERATIVE else (False, True)
    return [(negative, question) for question, negative in product(questions, (False, True))]


def by_person(persons: Sequence[str], forms: str) -> dict[str, str]:
    """One row of a pronoun or auxiliary table, written as its forms with spaces between them."""
    return dict(zip(persons, forms.split(), strict=True))


@cache
def _argument_sets(grammar: Grammar, subjects: tuple[str, ...], cases: tuple[str, ...]) -> list[tuple[Argument, ...]]:
    filled: list[tuple[Argument, ...]] = [(Argument(SUBJECT, person),) for person in subjects]
    for case in cases:
        filled = [
            (*earlier, Argument(case, person, reflexive))
            for earlier in filled
            for person in grammar.persons
            for reflexive in (grammar.reflexivity(person) if repeats(person, earlier) else (False,))
        ]
    return [arguments for arguments in filled if grammar.allows(arguments)]


def repeats(person: str, earlier: tuple[Argument, ...]) -> bool:
    """Whether an earlier argument has this person. A subject may mark more: `1,SG` repeats `1,SG,FEM`."""
    return any(f"{argument.person},".startswith(f"{person},") for argument in earlier)
