"""One bundle in several languages. They draw different distinctions, so each gives its nearest cell."""

from collections.abc import Sequence

from morpholens.clauses.grammar import SUBJECT, Clause, Grammar
from morpholens.clauses.tables import ClauseTable
from morpholens.errors import MorphoLensError
from morpholens.store.connection import Row
from morpholens.text import bundles

# The same relation under the name that another language's data gives it.
CASE_NAMES = {"ABL": "AT+ABL", "ON": "ON+ESS", "IN": "IN+ESS", "ALL": "IN+ALL"}


def counterpart(grammar: Grammar, tables: Sequence[ClauseTable], bundle: str, gloss: str = "") -> Row | None:
    """The nearest clause of a verb that takes the bundle's cases, by preference one with that gloss."""
    flat, layers = _parts(bundle)
    flat = {grammar.equivalents.get(tag, tag) for tag in flat}
    layers = {_own_case(grammar, case): tags for case, tags in layers.items()}
    tam = min(grammar.tams, key=lambda tam: _distance(flat - {"NEG", "Q"}, set(tam.split(";"))))
    fitting = [(table, frame) for table in tables for frame in table.frames if {SUBJECT, *frame.cases} == set(layers)]
    if not fitting or not flat & set(tam.split(";")):
        return None
    table, frame = min(fitting, key=lambda pair: (pair[1].gloss != gloss, bool(pair[1].reflexive)))

    def distance(clause: Clause) -> tuple[int, ...]:
        held = {case: {*person.split(","), *["RFLX"] * reflexive} for case, person, reflexive in clause.arguments}
        return tuple(map(sum, zip(*(_distance(layers[case], held[case]) for case in held), strict=True)))

    cells = (
        Clause(tam, "NEG" in flat, "Q" in flat, arguments)
        for arguments in grammar.argument_sets(grammar.subjects(tam), frame.cases)
    )
    clause = min(filter(table.has_cell, cells), key=distance, default=None)
    if clause is None or not (items := table.items(clause)):
        return None
    asked = flat | {f"{bundles.cell(case)}({tag})" for case, tags in layers.items() for tag in tags}
    given = set(bundles.features(items[0].bundle))
    return {
        "lemma": items[0].lemma,
        "frame": str(frame),
        "gloss": frame.gloss,
        "form": items[0].form,
        "bundle": items[0].bundle,
        "lacks": sorted(asked - given),
        "adds": sorted(given - asked),
    }


def _parts(bundle: str) -> tuple[set[str], dict[str, set[str]]]:
    features = bundles.parse(bundle)
    layers = {feature.tag: set(map(str, feature.inner)) for feature in features if feature.inner}
    if SUBJECT not in layers:
        raise MorphoLensError(f"{bundle!r} has no subject. A clause's bundle looks like IND;FUT;NOM(1,SG);ACC(3,PL).")
    return {feature.tag for feature in features if not feature.inner}, layers


def _own_case(grammar: Grammar, case: str) -> str:
    names = next(({*pair} for pair in CASE_NAMES.items() if case in map(bundles.cell, pair)), {case})
    return next((own for own in grammar.cases if bundles.cell(own) in map(bundles.cell, names)), case)


def _distance(wanted: set[str], held: set[str]) -> tuple[int, int, int]:
    """A wrong person is worse than any other lost feature, and a lost feature is worse than an added one."""
    return len(wanted & {"1", "2", "3"} - held), len(wanted - held), len(held - wanted)
