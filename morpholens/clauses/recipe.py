"""From what a user names (a grammar, frames, words, verbs) to the clause tables."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from morpholens.clauses.frames import Frames, bundled_frames, read_frames
from morpholens.clauses.frequency import by_frequency
from morpholens.clauses.grammar import Grammar
from morpholens.clauses.grammars import grammar_in_file, grammar_named
from morpholens.clauses.stored import read_off_frames, stored_clauses
from morpholens.clauses.tables import ClauseTable
from morpholens.clauses.words import Words, bundled_words, dataset_words, default_words, file_words
from morpholens.errors import MorphoLensError, Report
from morpholens.store.connection import connect
from morpholens.text.strings import normal

NAMED_IN_NOTES = 5
# A frame shows in a few clauses, and a full table has tens of thousands.
CLAUSES_PER_FRAME = 200


@dataclass
class Recipe:
    language: str  # a grammar's name, or a Python file that defines one
    db: Path
    frames_file: Path | None = None
    frames_from: str | None = None
    words_from: str | None = None
    verbs: Sequence[str] = ()
    frequency_list: Path | None = None
    top: int | None = None
    mrl_spelling: bool | None = None  # None: only with frames from MRL data
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.frames_file and self.frames_from:
            raise MorphoLensError("Give either --frames or --frames-from.")

    @cached_property
    def grammar(self) -> Grammar:
        mrl = self.mrl_spelling
        if mrl is None:
            mrl = (self.frames_from or "").lower().startswith("mrl2022")
        if self.language.endswith(".py"):
            return grammar_in_file(Path(self.language), mrl_spelling=mrl)
        return grammar_named(self.language, mrl_spelling=mrl)

    @cached_property
    def words(self) -> Words:
        if self.words_from and Path(self.words_from).is_file():
            return file_words(Path(self.words_from))
        if self.words_from:
            with connect(self.db) as connection:
                return dataset_words(connection, self.words_from)
        # The bundled verbs give the same clauses whatever is loaded.
        if not (self.frames_file or self.frames_from) and (bundled := bundled_words(self.grammar)):
            return bundled
        if not self.db.exists():
            return default_words(self.grammar, None)
        with connect(self.db) as connection:
            return default_words(self.grammar, connection)

    @property
    def provenance(self) -> str:
        frames = self.frames_file.name if self.frames_file else self.frames_from or "the bundled list (model-labelled)"
        spelling = ", in the spelling of the MRL 2022 data" * self.grammar.mrl_spelling
        return (
            f"generated, not attested: {self.grammar.title} clause grammar{spelling}; "
            f"frames from {frames}; words from {self.words.source}"
        )

    @property
    def files(self) -> list[Path]:
        """The files that it reads."""
        named = (self.language, self.db, self.frames_file, self.words_from, self.frequency_list)
        return [Path(name) for name in named if name and Path(name).is_file()]

    def frames(self) -> Frames:
        """The frames of the verbs that were picked."""
        if self.frames_file:
            frames = read_frames(self.grammar, self.frames_file, self.encoding, self.sheet)
        elif self.frames_from:
            with connect(self.db) as connection:
                clauses = stored_clauses(connection, self.grammar, self.frames_from, CLAUSES_PER_FRAME)
            frames = read_off_frames(self.grammar, clauses, self.words)
        else:
            frames = bundled_frames(self.grammar)
        frames = {lemma: own for lemma, own in frames.items() if own}
        if not frames:
            raise MorphoLensError("No verb has a frame. Name a file of frames with --frames.")
        if absent := [lemma for lemma in self.verbs if normal(lemma) not in frames]:
            raise MorphoLensError(
                f"{absent[0]!r} has no frame. `morpholens clauses frames` lists the verbs that have, "
                "and `morpholens clauses annotate` adds others to a file for --frames."
            )
        return {lemma: frames[lemma] for lemma in self.ranked(frames)}

    def ranked(self, lemmas: Collection[str]) -> list[str]:
        """The verbs named, or else all; if there is a frequency list, those in it, commonest first."""
        picked = dict.fromkeys(map(normal, self.verbs) if self.verbs else lemmas)
        return (
            by_frequency(picked.__contains__, self.frequency_list, self.encoding)
            if self.frequency_list
            else list(picked)
        )

    def tables(self, report: Report) -> list[ClauseTable]:
        frames = self.frames()
        verbs = self._covered(list(frames), report)
        return [ClauseTable(self.grammar, self.words.verb(lemma), frames[lemma]) for lemma in verbs]

    def candidates(self, report: Report) -> list[str]:
        """The verbs to annotate. A grammar that needs no word-level table can take any verb of a frequency list."""
        if self.frequency_list and not self.verbs and not self.grammar.needs_words:
            lemmas = by_frequency(
                lambda word: self.grammar.covers(self.words.verb(word)), self.frequency_list, self.encoding
            )
        else:
            lemmas = self.ranked(self.words.tables)
        if not lemmas:
            raise MorphoLensError("Name the verbs with --verb, --frequency-list or --words.")
        return self._covered(lemmas, report)

    def _covered(self, lemmas: Sequence[str], report: Report) -> list[str]:
        """The first `top` of the verbs that the grammar can inflect."""
        covered = {lemma: self.grammar.covers(self.words.verb(lemma)) for lemma in lemmas}
        if lacking := [lemma for lemma in lemmas if not covered[lemma]]:
            named = ", ".join(lacking[:NAMED_IN_NOTES]) + ", ..." * (len(lacking) > NAMED_IN_NOTES)
            problem = f"{len(lacking):,} of {len(lemmas):,} verbs cannot be inflected from {self.words.source}: {named}"
            if len(lacking) == len(lemmas):
                raise MorphoLensError(f"{problem}. Name a word-level table that has them with --words.")
            report(f"Left out: {problem}")
        return [lemma for lemma in lemmas if covered[lemma]][: self.top]
