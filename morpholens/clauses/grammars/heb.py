"""Hebrew, with and without vowel points: inflected prepositions, and no subject pronoun where the verb shows it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import ClassVar

from morpholens.clauses.grammar import IMPERATIVE, Argument, Choices, Clause, Grammar, Verb, by_person
from morpholens.text.strings import normal

PERSONS = (
    *("1,SG", "2,SG,MASC", "2,SG,FEM", "3,SG,MASC", "3,SG,FEM"),
    *("1,PL", "2,PL,MASC", "2,PL,FEM", "3,PL,MASC", "3,PL,FEM"),
)
SUBJECTS = by_person(PERSONS, "אֲנִי אַתָּה אַתְּ הוּא הִיא אֲנַחְנוּ אַתֶּם אַתֶּן הֵם הֵן")
WAS = by_person(PERSONS, "הָיִיתִי הָיִיתָ הָיִית הָיָה הָיְתָה הָיִינוּ הֱיִיתֶם הֱיִיתֶן הָיוּ הָיוּ")
SELVES = by_person(PERSONS, "עַצְמִי עַצְמְךָ עַצְמֵךְ עַצְמוֹ עַצְמָהּ עַצְמֵנוּ עַצְמְכֶם עַצְמְכֶן עַצְמָם עַצְמָן")
INFLECTED = {
    "et": by_person(PERSONS, "אוֹתִי אוֹתְךָ אוֹתָךְ אוֹתוֹ אוֹתָהּ אוֹתָנוּ אֶתְכֶם אֶתְכֶן אוֹתָם אוֹתָן"),
    "le": by_person(PERSONS, "לִי לְךָ לָךְ לוֹ לָהּ לָנוּ לָכֶם לָכֶן לָהֶם לָהֶן"),
    "el": by_person(PERSONS, "אֵלַי אֵלֶיךָ אֵלַיִךְ אֵלָיו אֵלֶיהָ אֵלֵינוּ אֲלֵיכֶם אֲלֵיכֶן אֲלֵיהֶם אֲלֵיהֶן"),
    "al": by_person(PERSONS, "עָלַי עָלֶיךָ עָלַיִךְ עָלָיו עָלֶיהָ עָלֵינוּ עֲלֵיכֶם עֲלֵיכֶן עֲלֵיהֶם עֲלֵיהֶן"),
    "be": by_person(PERSONS, "בִּי בְּךָ בָּךְ בּוֹ בָּהּ בָּנוּ בָּכֶם בָּכֶן בָּהֶם בָּהֶן"),
    "min": by_person(PERSONS, "מִמֶּנִּי מִמְּךָ מִמֵּךְ מִמֶּנּוֹ מִמֶּנָּה מֵאִתָּנוּ מִכֶּם מִכֶּן מֵהֶם מֵהֶן"),
    "im": by_person(PERSONS, "אִתִּי אִתְּךָ אִתָּךְ אִתּוֹ אִתָּהּ אִתָּנוּ אִתְּכֶם אִתְּכֶן אִתָּם אִתָּן"),
}
# Before a noun, a preposition of one letter is a prefix.
BEFORE_NOUN = by_person(tuple(INFLECTED), "אֶת לְ אֶל עַל בְּ מֵ עִם")
PREFIXES = ("le", "be", "min")
PREPOSITIONS = {"ACC": "et", "DAT": "le", "ALL": "el", "ON": "al", "IN": "be", "ABL": "min", "COM": "im"}
NOT, DO_NOT = "לֹא", "אַל"
MRL_YOU = "אֲתֶּם"


class Hebrew(Grammar):
    name, title = "heb", "Hebrew"
    word_datasets: ClassVar[Sequence[str]] = ("heb_voc",)
    tams = ("IND;PRS", "IND;PST", "IND;FUT", "COND", IMPERATIVE)
    persons = PERSONS
    imperative_persons = tuple(person for person in PERSONS if person.startswith("2"))
    cases = tuple(PREPOSITIONS)
    choices: ClassVar = {"DAT": ("le", "el")}
    equivalents: ClassVar = {"SBJV": "COND"}
    bundle_order = ("tam", "subject", "NEG", "objects", "Q")

    def subjects(self, tam: str) -> Sequence[str]:
        """The participle shows gender in the first person too."""
        if tam not in ("IND;PRS", "COND"):
            return super().subjects(tam)
        return [
            person + gender for person in PERSONS for gender in ((",MASC", ",FEM") if person.startswith("1") else ("",))
        ]

    def words(self, verb: Verb, clause: Clause, choices: Choices) -> list[str]:
        before, form = self._verb_group(verb, clause)
        objects = [_object(argument, choices) for argument in clause.objects]
        return [*map(self.spelt, before), form, *map(self.spelt, objects)]

    def spelt(self, pointed: str) -> str:
        return MRL_YOU if pointed == SUBJECTS["2,PL,MASC"] and self.mrl_spelling else pointed

    def _verb_group(self, verb: Verb, clause: Clause) -> tuple[list[str], str]:
        """The words before the verb, and the verb."""
        agreement = clause.subject.replace(",", ";")
        if clause.tam == IMPERATIVE:
            return [DO_NOT * clause.negative], verb.form(f"V;{'FUT' if clause.negative else 'IMP'};{agreement}")
        person = clause.subject if clause.subject in PERSONS else clause.subject.rpartition(",")[0]
        before = [SUBJECTS[person], NOT * clause.negative]
        if clause.tam in ("IND;PRS", "COND"):
            return [*before, WAS[person] * clause.has("COND")], verb.form(f"V;PRS;{agreement[2:]}")
        if clause.has("PST") and person.startswith("3,PL"):
            agreement = "3;PL"
        form = verb.form(f"V;{'PST' if clause.has('PST') else 'FUT'};{agreement}")
        return before if person.startswith("3") else before[1:], form


class UnvocalisedHebrew(Hebrew):
    name, title = "heb_unvoc", "Hebrew without vowels"
    word_datasets = ("heb",)

    def spelt(self, pointed: str) -> str:
        is_with_you = pointed in (INFLECTED["im"]["2,PL,MASC"], INFLECTED["im"]["2,PL,FEM"])
        return _unpointed(pointed, in_full=not (is_with_you and self.mrl_spelling))


def _object(argument: Argument, choices: Choices) -> str:
    preposition = choices.get(argument.case, PREPOSITIONS[argument.case])
    if not argument.reflexive:
        return INFLECTED[preposition][argument.person]
    return BEFORE_NOUN[preposition] + " " * (preposition not in PREFIXES) + SELVES[argument.person]


@cache
def _unpointed(word: str, *, in_full: bool) -> str:
    """Full spelling doubles the yod of -ay, and writes the i of it- with a yod."""
    if in_full:
        word = normal(word).replace("\u05b7\u05d9", "\u05d9\u05d9").replace("\u05d0\u05b4", "\u05d0\u05d9")
    return re.sub("[\u05b0-\u05c7]", "", word)
