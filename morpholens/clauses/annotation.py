"""Entering frames at a prompt. Each verb is saved as soon as it is finished, so a later run resumes after it."""

from collections.abc import Sequence
from pathlib import Path

import click

from morpholens.clauses.frames import COLUMNS, NO_FRAME, Frame, open_choices, parse_frame, read_frames
from morpholens.clauses.grammar import Clause, Grammar, Verb
from morpholens.clauses.tables import ClauseTable
from morpholens.errors import MorphoLensError
from morpholens.sources.files import read_text

QUIT = "q"
HEADER = "\t".join(COLUMNS)


def annotated(grammar: Grammar, path: Path) -> set[str]:
    """The verbs that the file has already. It must be one that lines of ours can be added to."""
    if not (path.exists() and path.stat().st_size):
        return set()
    first_line = path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()[0]
    if not (HEADER.encode().startswith(first_line) and first_line.startswith(b"lemma\tframe")):
        raise MorphoLensError(
            f"{path} must be UTF-8 with the tab-separated header {' '.join(COLUMNS)} to be added to. "
            "`morpholens clauses frames LANGUAGE --frames FILE --format tsv` converts a file of frames."
        )
    return set(read_frames(grammar, path))


def annotate(grammar: Grammar, verbs: Sequence[Verb], path: Path) -> int:
    """Ask for each verb's frames, and return how many verbs were saved."""
    text = read_text(path) if path.exists() else ""
    with path.open("a", encoding="utf-8") as file:
        file.write(f"{HEADER}\n" if not text else "" if text.endswith("\n") else "\n")
        _say(f"Type a frame, such as NOM or NOM {grammar.cases[0]}. The cases: {' '.join(grammar.cases)}")
        _say(f"An empty line ends a verb, or passes over it if it has no frame yet; {QUIT} stops.")
        for done, verb in enumerate(verbs):
            _say(f"\n{verb.lemma} ({done + 1} of {len(verbs)}): {_sample(grammar, verb, Frame(()))}")
            frames, stop = _ask_frames(grammar, verb)
            lines = ["\t".join(frame.row(verb.lemma).values()) for frame in frames]
            file.writelines(f"{line}\n" for line in lines or ([] if stop else [f"{verb.lemma}\t{NO_FRAME}"]))
            file.flush()
            if stop:
                return done + bool(frames)
    return len(verbs)


def _ask_frames(grammar: Grammar, verb: Verb) -> tuple[list[Frame], bool]:
    """The frames that were kept, and whether to stop."""
    frames: list[Frame] = []
    try:
        while (typed := click.prompt("Frame", default="", show_default=False, err=True).strip()) not in ("", QUIT):
            try:
                frame = _ask_choices(grammar, verb, parse_frame(grammar, typed), frames)
            except MorphoLensError as error:
                _say(f"Not a frame: {error}.")
                continue
            if click.confirm(f"  {_sample(grammar, verb, frame)}  Keep it?", default=True, err=True):
                frames.append(frame)
    except click.Abort:  # Ctrl-C, or the end of the input
        return frames, True
    return frames, typed == QUIT


def _ask_choices(grammar: Grammar, verb: Verb, frame: Frame, earlier: Sequence[Frame]) -> Frame:
    """Each choice is offered as clauses that differ in it. The verb's last answer is the default."""
    defaults = grammar.defaults(verb)
    for name, values in open_choices(grammar, frame.cases).items():
        options = [frame._replace(choices={**frame.choices, name: value}) for value in values]
        if samples := _contrast([ClauseTable(grammar, verb, [option]) for option in options]):
            for value, sample in zip(values, samples, strict=True):
                _say(f"  {value}: {sample}")
            usual = earlier[-1].choices.get(name, defaults[name]) if earlier else defaults[name]
            chosen = click.prompt(f"  {name}", type=click.Choice(values, case_sensitive=False), default=usual, err=True)
            if chosen != defaults[name]:
                frame = options[values.index(chosen)]
    return frame


def _contrast(tables: Sequence[ClauseTable]) -> list[str]:
    for clause in _plain_cells(tables[0]):
        forms = [item.form for table in tables for item in table.items(clause)]
        if len(set(forms)) == len(tables):
            return forms
    return []


def _sample(grammar: Grammar, verb: Verb, frame: Frame) -> str:
    table = ClauseTable(grammar, verb, [frame])
    forms = (item.form for clause in _plain_cells(table) for item in table.items(clause))
    return next(forms, "(its word-level table has none of the forms needed)")


def _plain_cells(table: ClauseTable) -> list[Clause]:
    """One statement in each tense, with arguments as unlike each other as can be, in the third person if possible."""

    def plainness(clause: Clause) -> tuple[int, bool]:
        return len({argument.person[0] for argument in clause.arguments}), clause.subject.startswith("3")

    arguments = max(table.cells(table.grammar.tams[0]), key=plainness).arguments
    statements = (Clause(tam, False, False, arguments) for tam in table.grammar.tams)
    return [clause for clause in statements if table.has_cell(clause)]


def _say(text: str) -> None:
    click.echo(text, err=True)
