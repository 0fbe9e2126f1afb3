"""Forms that the rest of their paradigm and similar lemmas predict, confidently, to be something else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from morpholens.lexicon.audit.findings import Doubt, Finding, Record
from morpholens.lexicon.audit.prediction import Hearing, Testimony, hearings
from morpholens.lexicon.audit.witnesses import LEMMA
from morpholens.text.strings import normal

# A form is doubted when no witness gives it more than UNLIKELY, and the two surest give another form CONFIDENT.
UNLIKELY = 0.05
CONFIDENT = 0.5
# That form must also be this many times as likely as a pattern never seen before, which spares unruly cells.
ODDS = 2
# A lone witness counts for less than two that agree.
LONE_WITNESS = 0.6
# A second form is out of place in a cell where fewer than this share of the other lemmas have one.
RARELY_SEVERAL = 0.02
# With this many doubted forms, a lemma is more likely irregular than mistyped.
IRREGULAR = 3


class Verdict(NamedTuple):
    expected: str
    confidence: float
    witnesses: list[Testimony]


class Lexemes:
    """The paradigms of one part of speech."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.paradigms: dict[str, dict[str, list[str]]] = {}
        self.records: dict[tuple[str, str, str], list[Record]] = defaultdict(list)
        for record in records:
            self.records[record.lemma, record.cell, normal(record.form)].append(record)
        for lemma, cell, form in sorted(self.records):
            self.paradigms.setdefault(lemma, {LEMMA: [normal(lemma)]}).setdefault(cell, []).append(form)
        self.bundles = {record.cell: record.bundle for record in reversed(records)} | {LEMMA: "the lemma"}
        self._filled = Counter(cell for paradigm in self.paradigms.values() for cell in paradigm)
        self._several = Counter(
            cell for paradigm in self.paradigms.values() for cell, forms in paradigm.items() if len(forms) > 1
        )

    def others_have_one_form(self, cell: str) -> bool:
        """Asked by a lemma that has several forms in the cell, and does not count."""
        return self._several[cell] - 1 < RARELY_SEVERAL * (self._filled[cell] - 1)


def unexpected_forms(records: Sequence[Record]) -> tuple[list[Finding], int]:
    """The findings, and how many records there was enough data to judge."""
    by_pos = defaultdict(list)
    for record in records:
        if record.cell != LEMMA:
            by_pos[record.pos].append(record)
    findings: list[Finding] = []
    judged = 0
    for lexemes in map(Lexemes, by_pos.values()):
        verdicts = {}
        for hearing in hearings(lexemes.paradigms):
            judged += len(lexemes.records[hearing[:3]])
            if hearing.testimonies and (verdict := _verdict(hearing, lexemes)):
                verdicts[hearing.lemma, hearing.cell, hearing.form] = verdict
        findings += _explained(verdicts, lexemes)
    return findings, judged


def _verdict(hearing: Hearing, lexemes: Lexemes) -> Verdict | None:
    testimonies = hearing.testimonies
    if max(max(said.support, said.predictions.get(hearing.form, 0)) for said in testimonies) > UNLIKELY:
        return None
    stored = lexemes.paradigms[hearing.lemma][hearing.cell]
    candidates = sorted({form for said in testimonies for form in said.predictions} - {hearing.form})
    verdicts = [
        _case_for(form, testimonies)
        for form in candidates
        if form not in stored or lexemes.others_have_one_form(hearing.cell)
    ]
    best = max(verdicts, key=lambda verdict: verdict.confidence, default=None)
    if not best or best.confidence < CONFIDENT:
        return None
    return best if best.confidence >= ODDS * min(said.irregularity for said in best.witnesses) else None


def _case_for(form: str, testimonies: list[Testimony]) -> Verdict:
    by_cell = {said.cell: said for said in sorted(testimonies, key=lambda said: said.predictions.get(form, 0))}
    surest = sorted(by_cell.values(), key=lambda said: -said.predictions.get(form, 0))[:2]
    chances = [said.predictions.get(form, 0) for said in surest]
    confidence = sum(chances) / 2 if len(chances) == 2 else chances[0] * LONE_WITNESS
    return Verdict(form, confidence, [said for said in surest if form in said.predictions])


def _explained(verdicts: Mapping[tuple[str, str, str], Verdict], lexemes: Lexemes) -> Iterator[Finding]:
    doubted = Counter(lemma for lemma, _, _ in verdicts)
    wanted_in = {(lemma, verdict.expected): cell for (lemma, cell, _), verdict in verdicts.items()}
    owners = {(cell, form): lemma for lemma, cell, form in lexemes.records if (lemma, cell, form) not in verdicts}
    for (lemma, cell, form), (expected, strength, witnesses) in verdicts.items():
        paradigm = lexemes.paradigms[lemma]
        holders = (other for other, forms in paradigm.items() if form in forms and other != LEMMA)
        homes = (other for other in holders if (lemma, other, form) not in verdicts)
        detail = ""
        if home := wanted_in.get((lemma, form)) or next(homes, None):
            cause, detail = "the form seems to belong in another cell", f"; it fits {lexemes.bundles[home]}"
        elif owner := owners.get((cell, form)):
            cause, detail = "the form seems to belong to another lemma", f"; it is a form of {owner}"
        elif expected in paradigm[cell]:
            cause, strength = "a second form beside the expected one", strength / 2
        elif doubted[lemma] >= IRREGULAR:
            cause, strength = "several unexpected forms of one lemma, which may be irregular", strength / 2
        elif OSA.distance(form, expected) == 1:
            cause = "the form is one letter off the expected one"
        else:
            cause = "the form is unlike the expected one"
        sources = " and ".join(f"{said.source} ({lexemes.bundles[said.cell]})" for said in witnesses)
        evidence = f"by analogy with other lemmas, {expected} follows from {sources}{detail}"
        for record in lexemes.records[lemma, cell, form]:
            yield Finding(record, Doubt("unexpected_form", cause, evidence, expected, strength))
