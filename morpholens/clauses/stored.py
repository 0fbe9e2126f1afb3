"""Clauses that a dataset holds: finding them, and reading their verbs' frames off them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from morpholens.clauses.frames import MOST_OBJECTS, Frame, Frames, open_choices
from morpholens.clauses.grammar import SUBJECT, Argument, Choices, Clause, Grammar, Verb
from morpholens.clauses.tables import ClauseTable
from morpholens.clauses.words import Words
from morpholens.errors import MorphoLensError
from morpholens.lexicon.names import loaded_dataset
from morpholens.store.connection import Connection
from morpholens.text import bundles
from morpholens.text.strings import normal


class StoredClause(NamedTuple):
    file: str
    lemma: str
    form: str
    bundle: str
    clause: Clause | None  # None if the grammar has no such cell


def stored_clauses(
    connection: Connection, grammar: Grammar, name: str, per_frame: int | None = None
) -> list[StoredClause]:
    """The dataset's clauses. With `per_frame`, a fixed sample of at most so many for each frame of a verb."""
    dataset = loaded_dataset(connection, name)["dataset"]
    query = r"""
        select file, lemma, form, bundle from records where dataset = ? and contains(cell, 'NOM(')
        qualify row_number() over (
            partition by lemma, regexp_extract_all(bundle, '([^;(]+)\(', 1) order by md5(bundle), form
        ) <= coalesce(?, 1e18)
        order by file, line"""
    found = [
        StoredClause(file, normal(lemma), normal(form), bundle, parse_clause(grammar, bundle))
        for file, lemma, form, bundle in connection.execute(query, [dataset, per_frame]).fetchall()
    ]
    if not any(stored.clause for stored in found):
        raise MorphoLensError(f"{dataset} has no bundle of the {grammar.title} grammar, such as IND;FUT;NOM(1,SG).")
    return found


def parse_clause(grammar: Grammar, bundle: str) -> Clause | None:
    """The bundle in the grammar's own terms. Objects keep the order in which they are written."""
    spelt = _spellings(grammar)
    features = bundles.parse(bundle)
    flat = {feature.tag for feature in features if not feature.inner}
    subjects: list[Argument] = []
    objects: list[Argument] = []
    for case, inner in (feature for feature in features if feature.inner):
        tags = frozenset(map(str, inner))
        argument = Argument(spelt.get(frozenset([case]), ""), spelt.get(tags - {"RFLX"}, ""), "RFLX" in tags)
        if not (argument.case and argument.person):
            return None
        (subjects if case == SUBJECT else objects).append(argument)
    tam = spelt.get(frozenset(flat - {"NEG", "Q", "V"}))
    if tam is None or len(subjects) != 1 or len({argument.case for argument in objects}) != len(objects):
        return None
    return Clause(tam, "NEG" in flat, "Q" in flat, (*subjects, *objects)) if len(objects) <= MOST_OBJECTS else None


def read_off_frames(grammar: Grammar, clauses: Iterable[StoredClause], words: Words) -> Frames:
    """The cases come from the bundles. The choices are those under which the most forms come out as stored."""
    examples: dict[str, dict[tuple[str, ...], list[tuple[Clause, str]]]] = defaultdict(lambda: defaultdict(list))
    for stored in clauses:
        if stored.clause:
            examples[stored.lemma][stored.clause.cases].append((stored.clause, stored.form))
    frames: Frames = {}
    for lemma, by_cases in sorted(examples.items()):
        verb = words.verb(lemma)
        frames[lemma] = [
            Frame(cases, _best_choices(grammar, verb, cases, by_cases) if grammar.covers(verb) else {})
            for cases in sorted(by_cases, key=lambda cases: (len(cases), cases))
        ]
    return frames


def _best_choices(
    grammar: Grammar, verb: Verb, cases: tuple[str, ...], examples: dict[tuple[str, ...], list[tuple[Clause, str]]]
) -> Choices:
    """What the frame's own clauses leave open is settled by the verb's other frames, and then by the defaults."""
    defaults, options = grammar.defaults(verb), open_choices(grammar, cases)
    candidates = [
        {name: value for name, value in zip(options, values, strict=True) if value != defaults[name]}
        for values in product(*options.values())
    ]
    if len(candidates) == 1:
        return {}

    def merit(choices: Choices) -> tuple[int, int, int]:
        table = ClauseTable(grammar, verb, [Frame(other, choices) for other in examples])
        hits = {other: _hits(table, found) for other, found in examples.items()}
        return hits[cases], sum(hits.values()), -len(choices)

    return max(candidates, key=merit)


def _hits(table: ClauseTable, examples: Sequence[tuple[Clause, str]]) -> int:
    return sum(item.form == form for clause, form in examples if table.has_cell(clause) for item in table.items(clause))


@cache
def _spellings(grammar: Grammar) -> dict[frozenset[str], str]:
    """The grammar's tenses, persons and cases, each by its set of tags."""
    persons = [*grammar.persons, *(person for tam in grammar.tams for person in grammar.subjects(tam))]
    return {frozenset(bundles.features(text)): text for text in (*grammar.tams, *persons, *grammar.cases, SUBJECT)}
