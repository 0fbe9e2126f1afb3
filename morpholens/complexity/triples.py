"""A treebank as a dataset: its (lemma, form, bundle) triples, with their corpus frequencies."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from morpholens.complexity import treebanks
from morpholens.complexity.conllu import UNSPECIFIED, Word, read_words
from morpholens.complexity.unimorph import bundle
from morpholens.errors import MorphoLensError
from morpholens.lexicon import manage
from morpholens.lexicon.loading import File, store_dataset
from morpholens.sources.catalogue import Source, language_code
from morpholens.sources.download import file_blob
from morpholens.sources.files import stream_lines
from morpholens.sources.reader import Entry, Rejected, Table
from morpholens.store.connection import Row
from morpholens.text.language import Language, bundled_settings
from morpholens.text.language import language as language_of


def is_treebank(source: str) -> bool:
    """Whether this names a pinned treebank, a CoNLL-U file, or a folder that has one."""
    try:
        return all(all(map(treebanks.named_conllu, found.paths)) for found in treebanks.find(source))
    except MorphoLensError:
        return False


def add_treebank(
    database: Path,
    source: str,
    name: str | None,
    language: str | None,
    *,
    licence: str | None = None,
    upstream: str | None = None,
    settings: str | None = None,
    encoding: str | None = None,
    replace: bool = False,
) -> Row:
    """Store the dataset, by default under the treebank's own name, and return its row of `datasets`."""
    treebank, *others = treebanks.find(source)
    if others:
        raise MorphoLensError(f"{source} holds {len(others) + 1} treebanks. Name one of its folders.")
    name = name or treebank.name
    manage.check_name(name)
    code = language_code(language) if language else treebank.language
    spell = _speller(language_of(bundled_settings(code) if settings is None else settings))
    pages = [*(None for _ in treebank.paths), *(pin.page for pin in treebank.pins)]
    files = [
        File(path.name, _table(path, encoding, spell), file_blob(path), page)
        for path, page in zip(treebank.files(), pages, strict=True)
    ]
    if not any(file.table.entries for file in files):
        raise MorphoLensError(f"{source} has no word with both a form and a lemma, so it has no triples.")
    upstream = upstream or (f"Universal Dependencies 2.3, {treebank.name}" if treebank.pins else None)
    provenance = Source(name, "treebank", code, licence or treebank.licence, upstream, treebank.pins)
    with manage.editing(database) as connection:
        earlier = connection.execute("select file from dataset_files where dataset = ? order by all", [name]).fetchall()
        if earlier and not replace and not {file for (file,) in earlier} <= {file.name for file in files}:
            raise MorphoLensError(
                f"{name} already holds {earlier[0][0]}. Choose another --name, or add --replace to overwrite it."
            )
        return store_dataset(connection, provenance, files, settings)


def _table(path: Path, encoding: str | None, spell: Callable[[Word], str]) -> Table:
    """One entry per token. Comments, ranges, punctuation and digits hold no triple, and count as blank lines."""
    first: dict[Word, Entry] = {}
    entries, rejected = [], []
    for number, line, _, word in read_words(stream_lines(path, encoding), str(path)):
        if not word.is_lexical:
            continue
        if UNSPECIFIED in (word.form, word.lemma):
            rejected.append(Rejected(number, line.rstrip("\n"), "no lemma" if word.form != UNSPECIFIED else "no form"))
            continue
        if word not in first:
            first[word] = Entry(number, line.rstrip("\n"), word.lemma, spell(word), bundle(word.pos, word.features), 1)
        entries.append(first[word])
    lines = sum(1 for _ in stream_lines(path, encoding))
    return Table(entries, rejected, lines - len(entries) - len(rejected), 0)


def _speller(language: Language) -> Callable[[Word], str]:
    """A capital that the lemma lacks belongs to the sentence, not to the form."""

    @cache
    def ready(letter: str) -> str:  # Turkish I and İ have small letters other than Unicode's
        key = language.exact_key(letter)
        return letter if key == language.exact_key(letter.lower()) else key

    return lambda word: "".join(map(ready, word.form)).lower() if word.lemma.islower() else word.form
