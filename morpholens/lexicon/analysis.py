"""Looking up every word of a list or a text at once."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from morpholens.lexicon.matching import STAGES
from morpholens.store.connection import Connection, Row
from morpholens.text.language import Language

_FORM_MATCHES = "select word_id, lemma, form, bundle, pos, cell"
_LEMMA_MATCHES = "select distinct word_id, lemma, null::varchar as form, null::varchar as bundle, pos, '' as cell"


class Analyses(Sequence[Row]):
    """Rows of position, word, match, lemma, form, bundle and pos. `table` holds them as Arrow, for speed."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self.table[index].to_pylist()
        return self.table.slice(range(len(self))[index], 1).to_pylist()[0]

    def __iter__(self) -> Iterator[Row]:
        for batch in self.table.to_batches(10_000):
            yield from batch.to_pylist()


def analyze_words(connection: Connection, dataset: str, language: Language, words: Iterable[str]) -> Analyses:
    """At least one row for each word, in the order given. Each distinct word is looked up once."""
    tokens = pa.array(words, pa.string())
    encoded = tokens.dictionary_encode()
    matches = _matches(connection, dataset, language, encoded.dictionary)
    # Repeat each distinct word's rows at every position where the word stands.
    word_ids = encoded.indices.to_numpy()
    per_word = np.bincount(matches["word_id"].to_numpy(), minlength=len(encoded.dictionary))
    per_token = per_word[word_ids]
    positions = np.repeat(np.arange(len(tokens)), per_token)
    offsets = (per_word.cumsum() - per_word)[word_ids] - (per_token.cumsum() - per_token)
    table = matches.select(["match", "lemma", "form", "bundle", "pos"]).take(
        np.arange(len(positions)) + offsets[positions]
    )
    return Analyses(table.add_column(0, "word", tokens.take(positions)).add_column(0, "position", [positions + 1]))


def words_of(text: str) -> list[str]:
    """The words of running text, without the punctuation around them. Apostrophes and inner hyphens belong to words."""
    marks = "".join(mark for mark in set(text) if unicodedata.category(mark)[0] == "P" and mark not in "'’")
    return [word for token in text.split() if (word := token.strip(marks))]


def _matches(connection: Connection, dataset: str, language: Language, words: pa.Array) -> pa.Table:
    """The rows of each word's first stage that matches, sorted by word and then with the commoner bundle first."""
    keys = language.keys([word.replace("\n", " ") for word in words.to_pylist()])
    exact_keys, loose_keys = (pa.array(column, pa.string()) for column in keys)
    unmatched = np.ones(len(words), dtype=bool)
    found = []
    for stage in STAGES:
        waiting = pa.table({"word_id": np.arange(len(words)), "key": loose_keys if stage.is_loose else exact_keys})
        connection.register("words", waiting.filter(unmatched))
        hits = connection.sql(
            f"""
            with hits as (
                {_LEMMA_MATCHES if stage.is_lemma else _FORM_MATCHES}
                from records inner join words on {stage.column} = key where dataset = $dataset
            )
            select word_id, $match as match, lemma, form, hits.bundle, hits.pos, records
            from hits left join bundle_counts on dataset = $dataset and bundle_counts.cell = hits.cell
            """,
            params={"dataset": dataset, "match": stage.match},
        ).to_arrow_table()
        connection.unregister("words")
        unmatched[hits["word_id"].to_numpy()] = False
        found.append(hits)
        if not unmatched.any():
            break
    misses = np.flatnonzero(unmatched)
    found.append(pa.table({"word_id": misses, "match": pa.repeat("none", len(misses))}))
    order = [("word_id", "ascending"), ("records", "descending")]
    order += [(name, "ascending") for name in ("lemma", "bundle", "form", "pos")]
    return pa.concat_tables(found, promote_options="default").sort_by(order)
