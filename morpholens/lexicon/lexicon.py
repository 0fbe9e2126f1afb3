"""One dataset, as the Python API, the commands and the pages all see it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from morpholens.lexicon.matching import STAGES, Stage, checked_query
from morpholens.lexicon.names import loaded_dataset
from morpholens.sources.bundled import REFERENCE_LABEL
from morpholens.sources.catalogue import REFERENCE
from morpholens.store.connection import CATALOG, Connection, Row, rows
from morpholens.text.bundles import has_features
from morpholens.text.language import language

if TYPE_CHECKING:
    from morpholens.lexicon.analysis import Analyses

NEAREST_DISTANCE = 2
NEAREST_SHOWN = 10


class Lexicon:
    """Safe to share between threads. It reads the database as it was when the connection was made."""

    def __init__(self, connection: Connection, dataset: str) -> None:
        self._connection = connection
        with self.cursor() as cursor:
            self.info = loaded_dataset(cursor, dataset)
            self.name: str = self.info["dataset"]
            counts = cursor.execute("select cell, records from bundle_counts where dataset = ?", [self.name])
            self._cell_counts: dict[str, int] = dict(counts.fetchall())
        self.language = language(self.info["settings"])
        self._keys_by_length: dict[int, list[str]] = {}

    def cursor(self) -> Connection:
        return self._connection.cursor().execute(f"use {CATALOG}")

    def search(self, word: str) -> dict[str, Any]:
        """Exact form, then lemma, then loose; otherwise the nearest forms. No analysis is primary."""
        word = checked_query(word)
        stage, analyses = self._first_match(word, STAGES, self.name)
        if stage and not stage.is_lemma:
            analyses.sort(key=lambda row: (-self._cell_counts[row["cell"]], row["lemma"], row["bundle"], row["form"]))
        answered = stage is not None and not stage.is_loose
        return {
            "dataset": self.name,
            "query": word,
            "match": stage.match if stage else "none",
            "matched": None if stage is None else "lemma" if stage.is_lemma else "form",
            "searched": self.info["records"],
            "label": REFERENCE_LABEL if self.name == REFERENCE else None,
            "analyses": analyses,
            "nearest": [] if stage else self.nearest(word),
            "reference": [] if answered else self._reference(word),
        }

    def paradigm(self, lemma: str, features: str = "") -> list[Row]:
        """The lemma's records, in file order, that have all of the features. Empty if the lemma is not stored."""
        lemma = checked_query(lemma)
        _, found = self._first_match(lemma, [stage for stage in STAGES if stage.match == "lemma"], self.name)
        as_typed = [row for row in found if row["lemma"] == lemma]
        return [row for row in as_typed or found if has_features(row["bundle"], features)]

    def analyze(self, words: str | Iterable[str]) -> "Analyses":
        """Match every word of a text, or every item of a list, as `search` would."""
        from morpholens.lexicon.analysis import analyze_words, words_of

        with self.cursor() as cursor:
            return analyze_words(cursor, self.name, self.language, words_of(words) if isinstance(words, str) else words)

    def inflect(self, lemma: str, features: str, *, effort: str | None = None) -> list[Row]:
        """The cell's stored forms, or else one prediction marked as generated. The first one trains a model."""
        from morpholens.lexicon.inflection import inflect

        return inflect(self, [(lemma, features)], effort=effort)

    def nearest(self, word: str) -> list[Row]:
        from rapidfuzz.distance import Levenshtein
        from rapidfuzz.process import extract

        key = self.language.exact_key(word)
        found = [
            (distance, near)
            for keys in self._keys_of_length(len(key) - NEAREST_DISTANCE, len(key) + NEAREST_DISTANCE)
            for near, distance, _ in extract(
                key, keys, scorer=Levenshtein.distance, score_cutoff=NEAREST_DISTANCE, limit=None
            )
        ]
        distances = {near: distance for distance, near in sorted(set(found))[:NEAREST_SHOWN]}
        if not distances:
            return []
        query = f"""
            select form_key, min(form) from records
            where dataset = ? and form_key in ({", ".join("?" * len(distances))}) group by form_key"""
        with self.cursor() as cursor:
            spellings = dict(cursor.execute(query, [self.name, *distances]).fetchall())
        return [{"form": spellings[near], "distance": distance} for near, distance in distances.items()]

    def _keys_of_length(self, shortest: int, longest: int) -> list[list[str]]:
        """Read on first use and then kept, so that a miss in a running server costs milliseconds."""
        lengths = range(max(shortest, 1), longest + 1)
        if unread := [length for length in lengths if length not in self._keys_by_length]:
            query = """
                select length(form_key), string_agg(form_key, chr(10)) from records
                where dataset = ? and length(form_key) between ? and ? group by all"""
            with self.cursor() as cursor:
                joined = dict(cursor.execute(query, [self.name, unread[0], unread[-1]]).fetchall())
            self._keys_by_length |= {size: joined[size].split("\n") if size in joined else [] for size in unread}
        return [self._keys_by_length[length] for length in lengths]

    def _first_match(self, word: str, stages: Iterable[Stage], dataset: str) -> tuple[Stage | None, list[Row]]:
        with self.cursor() as cursor:
            for stage in stages:
                query = f"""
                    select lemma, form, bundle, pos, cell, segments, alignment_confidence as confidence, alternation,
                        frequency, file, line
                    from records where dataset = ? and {stage.column} = ? order by lemma, file, line"""
                key = self.language.loose_key(word) if stage.is_loose else self.language.exact_key(word)
                if found := rows(cursor, query, [dataset, key]):
                    return stage, found
        return None, []

    def _reference(self, word: str) -> list[Row]:
        """Our own patterns for a word that the dataset lacks."""
        if self.name == REFERENCE:
            return []
        found: list[Row] = []
        if self.info["language"] == "tur":
            _, found = self._first_match(word, [stage for stage in STAGES if not stage.is_loose], REFERENCE)
        with self.cursor() as cursor:
            segmented = rows(cursor, "from reference_segmentations where language = ?", [self.info["language"]])
        key = self.language.exact_key(word)
        found += [row for row in segmented if self.language.exact_key(row["form"]) == key]
        patterns = {(row["lemma"], row["form"], row["bundle"]): row for row in found}
        shown = ("lemma", "form", "bundle", "morphemes", "gloss")
        return [{name: row.get(name) for name in shown} | {"label": REFERENCE_LABEL} for row in patterns.values()]
