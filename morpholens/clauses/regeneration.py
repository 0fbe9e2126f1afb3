"""How many of a dataset's clauses a grammar regenerates, given frames read off those clauses."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from morpholens.clauses.frames import Frames
from morpholens.clauses.grammar import Grammar
from morpholens.clauses.stored import StoredClause, read_off_frames
from morpholens.clauses.tables import ClauseTable
from morpholens.clauses.words import Words
from morpholens.store.connection import Row


def regeneration(grammar: Grammar, clauses: Sequence[StoredClause], words: Words) -> Iterator[Row]:
    """One row a file. `cases_only` keeps every choice at its default, so that nothing is read from a stored form."""
    for file, stored, covered, frames in _by_file(grammar, clauses, words):
        if not covered:
            yield {"file": file, "clauses": len(stored), "covered": 0}
            continue
        bare = {lemma: [frame._replace(choices={}) for frame in own] for lemma, own in frames.items()}
        regenerated, cases_only = (
            len(covered) - len(_misses(grammar, covered, given, words)) for given in (frames, bare)
        )
        yield {
            "file": file,
            "clauses": len(stored),
            "covered": len(covered),
            "regenerated": regenerated,
            "percent": 100 * regenerated / len(covered),
            "cases_only": cases_only,
            "cases_only_percent": 100 * cases_only / len(covered),
        }


def misses(grammar: Grammar, clauses: Sequence[StoredClause], words: Words) -> Iterator[Row]:
    for _, _, covered, frames in _by_file(grammar, clauses, words):
        yield from _misses(grammar, covered, frames, words)


def _by_file(
    grammar: Grammar, clauses: Sequence[StoredClause], words: Words
) -> Iterator[tuple[str, list[StoredClause], list[StoredClause], Frames]]:
    for file, group in groupby(clauses, lambda stored: stored.file):
        stored = list(group)
        covered = [one for one in stored if grammar.covers(words.verb(one.lemma))]
        yield file, stored, covered, read_off_frames(grammar, covered, words)


def _misses(grammar: Grammar, clauses: Sequence[StoredClause], frames: Frames, words: Words) -> list[Row]:
    tables = {lemma: ClauseTable(grammar, words.verb(lemma), own) for lemma, own in frames.items()}
    missed = []
    for file, lemma, form, bundle, clause in clauses:
        forms = [item.form for item in tables[lemma].items(clause)] if clause and tables[lemma].has_cell(clause) else []
        if form not in forms:
            missed.append(
                {"file": file, "lemma": lemma, "bundle": bundle, "form": form, "generated": " / ".join(forms)}
            )
    return missed
