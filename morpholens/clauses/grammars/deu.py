"""German: the finite verb second, or first in questions and commands; particles and non-finite verbs last."""

from collections.abc import Sequence
from typing import ClassVar

from morpholens.clauses.grammar import IMPERATIVE, Argument, Choices, Clause, Grammar, Verb, by_person

PERSONS = ("1,SG", "2,SG", "3,SG,MASC", "3,SG,FEM", "3,SG,NEUT", "1,PL", "2,PL", "3,PL", "2,FORM")
AGREEMENTS = ("1;SG", "2;SG", "3;SG", "1;PL", "2;PL", "3;PL")
AGREEMENT = by_person(PERSONS, "1;SG 2;SG 3;SG 3;SG 3;SG 1;PL 2;PL 3;PL 3;PL")
PRONOUNS = {
    "NOM": by_person(PERSONS, "ich du er sie es wir ihr sie Sie"),
    "ACC": by_person(PERSONS, "mich dich ihn sie es uns euch sie Sie"),
    "DAT": by_person(PERSONS, "mir dir ihm ihr ihm uns euch ihnen Ihnen"),
    "GEN": by_person(PERSONS, "meiner deiner seiner ihrer seiner unser euer ihrer Ihrer"),
}
# Each case's markers, the default first: a preposition and the case that it governs.
MARKERS = {
    "ACC": ("+ACC",),
    "DAT": ("+DAT",),
    "GEN": ("+GEN",),
    "COM": ("mit+DAT",),
    "BEN": ("für+ACC",),
    "CONTR": ("gegen+ACC",),
    "CIRC": ("um+ACC",),
    "APUD": ("bei+DAT",),
    "ANTE": ("vor+DAT", "vor+ACC"),
    "AT+ABL": ("von+DAT",),
    "AT+ESS": ("an+ACC", "an+DAT"),
    "AT+PER": ("über+ACC",),
    "IN+ABL": ("aus+DAT",),
    "IN+ALL": ("zu+DAT", "in+DAT", "nach+DAT"),
    "IN+ESS": ("in+ACC", "in+DAT"),
    "IN+PER": ("durch+ACC",),
    "ON+ESS": ("auf+ACC", "auf+DAT"),
}
AUXILIARIES = {
    ("haben", "IND;PRS"): "habe hast hat haben habt haben",
    ("haben", "IND;PST"): "hatte hattest hatte hatten hattet hatten",
    ("haben", "SBJV;PRS"): "habe habest habe haben habet haben",
    ("haben", "SBJV;PST"): "hätte hättest hätte hätten hättet hätten",
    ("sein", "IND;PRS"): "bin bist ist sind seid sind",
    ("sein", "IND;PST"): "war warst war waren wart waren",
    ("sein", "SBJV;PRS"): "sei seist sei seien seiet seien",
    ("sein", "SBJV;PST"): "wäre wärst wäre wären wärt wären",
    ("werden", "IND;PRS"): "werde wirst wird werden werdet werden",
    ("werden", "SBJV;PRS"): "werde werdest werde werden werdet werden",
    ("werden", "SBJV;PST"): "würde würdest würde würden würdet würden",
}
# The finite verb's word-level mood and tense, whether that verb is `werden`, and whether the clause is a perfect.
TAMS = {
    "IND;PRS": ("IND;PRS", False, False),
    "IND;PST": ("IND;PRS", False, True),
    "IND;PST;LGSPEC1": ("IND;PST", False, False),
    "IND;PST;PRF": ("IND;PST", False, True),
    "IND;FUT": ("IND;PRS", True, False),
    "IND;FUT;PRF": ("IND;PRS", True, True),
    "SBJV": ("SBJV;PST", True, False),
    "SBJV;LGSPEC1": ("SBJV;PST", False, False),
    "SBJV;PRF": ("SBJV;PST", False, True),
    "QUOT;PRS": ("SBJV;PRS", False, False),
    "QUOT;PST": ("SBJV;PRS", False, True),
    "QUOT;FUT": ("SBJV;PRS", True, False),
    "QUOT;FUT;PRF": ("SBJV;PRS", True, True),
}


class German(Grammar):
    name, title = "deu", "German"
    word_datasets = ("deu", "deu-2021")
    tams = (*TAMS, IMPERATIVE)
    persons = PERSONS
    imperative_persons = ("2,SG", "1,PL", "2,PL", "2,FORM")
    cases = tuple(MARKERS)
    choices: ClassVar = {"auxiliary": ("haben", "sein")} | {
        case: found for case, found in MARKERS.items() if len(found) > 1
    }
    equivalents: ClassVar = {"PERF": "PRF", "COND": "SBJV"}
    bundle_order = ("tam", "subject", "objects", "NEG", "Q")

    def reflexivity(self, person: str) -> Sequence[bool]:
        """Only `sich` is a reflexive of its own: mich and dich are also the plain pronouns."""
        return super().reflexivity(person) if AGREEMENT[person].startswith("3") else (False,)

    def punctuation(self, clause: Clause) -> str:
        return "?" if clause.has("QUOT") and self.mrl_spelling else super().punctuation(clause)

    def words(self, verb: Verb, clause: Clause, choices: Choices) -> list[str]:
        subject = PRONOUNS["NOM"][clause.subject]
        if clause.tam != IMPERATIVE:
            finite, *last = _verbs(verb, clause, choices["auxiliary"])
        elif clause.subject in ("2,SG", "2,PL"):
            subject = ""
            finite, *last = verb.form(f"V;IMP;{AGREEMENT[clause.subject]}").split()
        else:
            finite, *last = verb.form(f"V;SBJV;PRS;{AGREEMENT[clause.subject]}").split()
        first = [finite, subject] if clause.question or clause.tam == IMPERATIVE else [subject, finite]
        objects = [word for argument in clause.objects for word in _object(argument, choices)]
        return [*first, *objects, "nicht" * clause.negative, *last]


def _verbs(verb: Verb, clause: Clause, auxiliary: str) -> list[str]:
    """The finite verb, then whatever closes the clause. A separable verb's finite form is two words: `breche ab`."""
    tense, with_werden, perfect = TAMS[clause.tam]
    agreement = AGREEMENT[clause.subject]
    if not (with_werden or perfect):
        return verb.form(f"V;{tense};{agreement}").split()
    finite = by_person(AGREEMENTS, AUXILIARIES["werden" if with_werden else auxiliary, tense])[agreement]
    return [finite, verb.form("V.PTCP;PST"), auxiliary * with_werden] if perfect else [finite, verb.lemma]


def _object(argument: Argument, choices: Choices) -> list[str]:
    preposition, governed = choices.get(argument.case, MARKERS[argument.case][0]).split("+")
    is_sich = argument.reflexive and governed != "GEN"
    return [preposition, "sich" if is_sich else PRONOUNS[governed][argument.person]]
