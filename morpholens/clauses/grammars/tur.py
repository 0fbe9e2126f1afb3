"""Turkish: suffixes under vowel harmony. It needs only the infinitive, and two facts that the aorist shows."""

import re
from functools import lru_cache
from typing import ClassVar

from morpholens.clauses.grammar import IMPERATIVE, Argument, Choices, Clause, Grammar, Verb, by_person

PERSONS = ("1,SG", "2,SG", "3,SG", "1,PL", "2,PL", "3,PL")
PRONOUNS = {
    "ACC": by_person(PERSONS, "beni seni onu bizi sizi onları"),
    "DAT": by_person(PERSONS, "bana sana ona bize size onlara"),
    "ABL": by_person(PERSONS, "benden senden ondan bizden sizden onlardan"),
    "LOC": by_person(PERSONS, "bende sende onda bizde sizde onlarda"),
    "COM": by_person(PERSONS, "benimle seninle onunla bizimle sizinle onlarla"),
    "BEN": by_person(PERSONS, "benim senin onun bizim sizin onlar"),
}
SELVES = by_person(PERSONS, "kendim kendin kendi kendimiz kendiniz kendileri")
SELF_CASES = {"ACC": "(n)I", "DAT": "(n)A", "ABL": "(n)DAn", "LOC": "(n)DA", "COM": "(y)lA", "BEN": ""}

PAST, INFERRED, FUTURE, PROGRESSIVE, NECESSITY, AORIST = "DI", "mIş", "(y)AcAk", "(I)yor", "mAlI", "aorist"
# The participle that `olmak` follows, if any; the finite verb's suffix; and the copula after that.
TAMS = {
    "IND;PRS;HAB": ("", AORIST, ""),
    "IND;PRS;PROG": ("", PROGRESSIVE, ""),
    "IND;PST": ("", PAST, ""),
    "IND;PST;PERF": ("", PAST, PAST),
    "IND;PST;HAB": ("", AORIST, PAST),
    "IND;PST;PROG": ("", PROGRESSIVE, PAST),
    "IND;PST;PRSP": ("", FUTURE, PAST),
    "IND;PST;HAB;PROG": (PROGRESSIVE, AORIST, PAST),
    "IND;PST;PRSP;PROG": (PROGRESSIVE, FUTURE, PAST),
    "IND;FUT": ("", FUTURE, ""),
    "IND;FUT;PROG": (PROGRESSIVE, FUTURE, ""),
    "IND;FUT;PRSP": (FUTURE, FUTURE, ""),
    "INFR;PRS;HAB": ("", AORIST, INFERRED),
    "INFR;PRS;PROG": ("", PROGRESSIVE, INFERRED),
    "INFR;PST": ("", INFERRED, ""),
    "INFR;LGSPEC1;PST": ("", INFERRED, INFERRED),
    "INFR;PST;PERF": ("", INFERRED, PAST),
    "INFR;PST;PRSP": (INFERRED, FUTURE, PAST),
    "INFR;FUT": ("", FUTURE, INFERRED),
    "INFR;FUT;HAB": (AORIST, FUTURE, INFERRED),
    "INFR;FUT;PROG": (PROGRESSIVE, FUTURE, INFERRED),
    "INFR;FUT;PERF": (INFERRED, FUTURE, ""),
    "INFR;FUT;PRSP": (FUTURE, FUTURE, INFERRED),
    "NEC;PRS": ("", NECESSITY, ""),
    "NEC;PRS;PROG": (PROGRESSIVE, NECESSITY, ""),
    "NEC;PST": ("", NECESSITY, PAST),
    "NEC;PST;PROG": (PROGRESSIVE, NECESSITY, PAST),
    "NEC;INFR;PST": ("", NECESSITY, INFERRED),
    "NEC;INFR;PRS;PROG": (PROGRESSIVE, NECESSITY, INFERRED),
}
# The third person has no ending, and its plural stands before the question particle and the copula.
ENDINGS = {"1,SG": "(y)Im", "2,SG": "sIn", "1,PL": "(y)Iz", "2,PL": "sInIz"}
ENDINGS_AFTER_PAST = {"1,SG": "m", "2,SG": "n", "1,PL": "k", "2,PL": "nIz"}
COMMANDS = {"2,SG": "", "2,PL": "(y)In", "2,PL,LGSPEC2": "(y)InIz"}

VOWELS = "aeıioöuüâîû"
HIGH_VOWEL = dict(zip(VOWELS, "ıiıiuüuüıiu", strict=True))
# Stems of one syllable take -Ar and longer ones -Ir, but for these.
HIGH_AORISTS = {"al", "bil", "bul", "dur", "gel", "gör", "kal", "ol", "öl", "san", "var", "ver", "vur"}
# These take -Ar too. Written as one word, a compound of etmek looks like a causative: seyreder, but öğretir.
VOICING = {"git", "et", "tat", "dit", "güt"} | {
    f"{noun}et"
    for noun in ("aff", "bahs", "emr", "hall", "hiss", "kayb", "kayd", "keşf", "redd", "sabr", "seyr", "zann")
}
OLMAK = {"aorist": "high", "voicing": "no"}


class Turkish(Grammar):
    name, title = "tur", "Turkish"
    word_datasets = ("tur", "tur-2021")
    needs_words = False
    tams = (*TAMS, IMPERATIVE)
    persons = PERSONS
    imperative_persons = tuple(COMMANDS)
    cases = tuple(PRONOUNS)
    choices: ClassVar = {"aorist": ("high", "low"), "voicing": ("no", "yes")}
    equivalents: ClassVar = {"PRF": "PERF"}

    def covers(self, verb: Verb) -> bool:
        return bool(re.search(f"[{VOWELS}]\\w*m[ae]k$", verb.lemma))

    def defaults(self, verb: Verb) -> Choices:
        """From the word-level table's aorist, or else by rule."""
        stem = verb.lemma[:-3].split()[-1]
        if aorist := verb.find("V;HAB;IND;PRS;3;SG;POS;DECL"):
            low, voicing = aorist.endswith(("ar", "er")), stem.endswith("t") and aorist[-3:-2] == "d"
        else:
            voicing = stem in VOICING
            low = voicing or (sum(letter in VOWELS for letter in stem) == 1 and stem not in HIGH_AORISTS)
        return {"aorist": "low" if low else "high", "voicing": "yes" if voicing else "no"}

    def words(self, verb: Verb, clause: Clause, choices: Choices) -> list[str]:
        *before, stem = verb.lemma[:-3].split()
        words = [*map(_pronoun, clause.objects), *before]
        if self.mrl_spelling:
            words = ["onlarınla" if word == "onlarla" else word for word in words]
        if clause.tam == IMPERATIVE:
            return [*words, _inflect(stem, COMMANDS[clause.subject], clause.negative, choices)]
        participle, suffix, copula = TAMS[clause.tam]
        if participle:
            words.append(_inflect(stem, participle, False, choices))
            stem, choices = "ol", OLMAK
        return [*words, _finite(_inflect(stem, suffix, clause.negative, choices), suffix, copula, clause)]


def _inflect(stem: str, suffix: str, negative: bool, choices: Choices) -> str:
    if suffix == AORIST:
        suffix = "z" if negative else "(A)r" if choices["aorist"] == "low" else "(I)r"
    if negative:
        stem = _attach(stem, "mA")
    elif choices["voicing"] == "yes" and suffix.startswith("(") and stem.endswith("t"):
        stem = f"{stem[:-1]}d"
    elif stem in ("de", "ye") and (suffix in (FUTURE, PROGRESSIVE) or (stem == "ye" and suffix.startswith("(y)"))):
        stem = f"{stem[0]}i"
    if suffix == PROGRESSIVE and stem[-1] in "ae":
        stem = stem[:-1]
    return _attach(stem, suffix)


def _finite(verb: str, suffix: str, copula: str, clause: Clause) -> str:
    ending = (ENDINGS_AFTER_PAST if (copula or suffix) == PAST else ENDINGS).get(clause.subject, "")
    if clause.subject == "3,PL":
        verb = _attach(verb, "lAr")
    if suffix == PAST and not copula:
        verb, ending = _attach(verb, ending), ""
    if clause.question:
        verb = _attach(verb, " mI")
    if copula:
        verb = _attach(verb, f"(y){copula}")
    elif not clause.question and clause.subject.startswith("1"):
        if suffix == FUTURE:
            verb = f"{verb[:-1]}ğ"
        elif suffix == AORIST and clause.negative:  # gelmez, but gelmem and gelmeyiz
            verb, ending = verb[:-1], "m" if clause.subject == "1,SG" else ending
    return _attach(verb, ending)


def _pronoun(argument: Argument) -> str:
    case, person, reflexive = argument
    pronoun = _attach(SELVES[person], SELF_CASES[case]) if reflexive else PRONOUNS[case][person]
    return f"{pronoun} için" if case == "BEN" else pronoun


@lru_cache(maxsize=1 << 14)
def _attach(word: str, suffix: str) -> str:
    """A and I harmonise, and D assimilates. A letter in brackets appears only to keep vowels or consonants apart."""
    if suffix.startswith("("):
        needed = (word[-1] in VOWELS) != (suffix[1] in "AI")
        suffix = suffix[1] * needed + suffix[3:]
    for letter in suffix:
        high = HIGH_VOWEL[next((vowel for vowel in reversed(word) if vowel in VOWELS), "e")]
        word += {"I": high, "A": "a" if high in "ıu" else "e", "D": "t" if word[-1] in "çfhkpsşt" else "d"}.get(
            letter, letter
        )
    return word
