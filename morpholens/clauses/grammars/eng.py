"""English: a chain of auxiliaries, whose first one takes negation, inverts in questions and contracts."""

from typing import ClassVar

from morpholens.clauses.grammar import IMPERATIVE, Argument, Choices, Clause, Grammar, Verb, by_person

PERSONS = ("1,SG", "2", "2,SG", "2,PL", "3,SG,MASC", "3,SG,FEM", "3,SG,NEUT", "1,PL", "3,PL")
SUBJECTS = by_person(PERSONS, "I you you you he she it we they")
OBJECTS = by_person(PERSONS, "me you you you him her it us them")
REFLEXIVES = by_person(PERSONS, "myself - yourself yourselves himself herself itself ourselves themselves")
PREPOSITIONS = {
    **{"ACC": "", "DAT": "to", "ABL": "from", "BEN": "for", "COM": "with"},
    **{"GEN": "of", "ON": "on", "IN": "in", "AT": "at", "CIRC": "about"},
}
PRESENT = {
    "be": by_person(PERSONS, "am are are are is is is are are"),
    "have": by_person(PERSONS, "have have have have has has has have have"),
    "do": by_person(PERSONS, "do do do do does does does do do"),
}
PAST = {
    "be": by_person(PERSONS, "was were were were was was was were were"),
    "have": dict.fromkeys(PERSONS, "had"),
    "do": dict.fromkeys(PERSONS, "did"),
}
CLITICS = {"am": "'m", "are": "'re", "is": "'s", "have": "'ve", "has": "'s", "will": "'ll", "would": "'d", "had": "'d"}


class English(Grammar):
    name, title = "eng", "English"
    word_datasets = ("eng-verbs", "eng")
    tams = (
        *(
            tense + aspect
            for tense in ("IND;PRS", "IND;PST", "IND;FUT", "COND")
            for aspect in ("", ";PROG", ";PERF", ";PROG;PERF")
        ),
        IMPERATIVE,
    )
    persons = PERSONS
    imperative_persons = ("2", "2,SG", "2,PL")
    cases = tuple(PREPOSITIONS)
    equivalents: ClassVar = {"PRF": "PERF", "SBJV": "COND"}

    def covers(self, verb: Verb) -> bool:
        return bool(verb.forms) and verb.lemma != "be"  # the copula takes no do-support

    def allows(self, arguments: tuple[Argument, ...]) -> bool:
        """`You` has a number only where yourself or yourselves shows it."""
        second = [argument for argument in arguments if argument.person.startswith("2")]
        persons = {argument.person for argument in second}
        return len(persons) == 1 and "2" not in persons if len(second) > 1 else persons <= {"2"}

    def words(self, verb: Verb, clause: Clause, choices: Choices) -> list[str]:
        objects = [
            word
            for case, person, reflexive in clause.objects
            for word in (PREPOSITIONS[case], (REFLEXIVES if reflexive else OBJECTS)[person])
        ]
        if clause.tam == IMPERATIVE:
            return ["don't" * clause.negative, verb.lemma, *objects]
        return [*self._subject_and_verbs(verb, clause), *objects]

    def _subject_and_verbs(self, verb: Verb, clause: Clause) -> list[str]:
        subject = SUBJECTS[clause.subject]
        first, *rest = _verb_chain(verb, clause)
        if not rest:
            return [subject, first]
        negated = "won't" if first == "will" else f"{first}n't"
        if clause.question and clause.negative:
            return [first, subject, "not", *rest] if first == "am" else [negated, subject, *rest]
        if clause.question:
            if rest[0] == "have" and len(rest) > 1 and not clause.subject.startswith("3,SG") and self.mrl_spelling:
                return [first, f"{subject}'ve", *rest[1:]]
            return [first, subject, *rest]
        if clause.negative and first not in PRESENT["be"].values():
            return [subject, negated, *rest]
        contracts = first in CLITICS and (subject, CLITICS[first]) != ("it", "'d")
        return [subject + CLITICS[first] if contracts else f"{subject} {first}", "not" * clause.negative, *rest]


def _verb_chain(verb: Verb, clause: Clause) -> list[str]:
    perfect, progressive = clause.has("PERF"), clause.has("PROG")
    if progressive:
        chain = [*(["have", "been"] if perfect else ["be"]), verb.form("V.PTCP;PRS")]
    else:
        chain = ["have", verb.form("V.PTCP;PST")] if perfect else [verb.lemma]
    if clause.has("FUT") or clause.has("COND"):
        return ["will" if clause.has("FUT") else "would", *chain]
    if len(chain) == 1 and (clause.negative or clause.question):
        chain = ["do", *chain]
    if len(chain) > 1:
        return [(PAST if clause.has("PST") else PRESENT)[chain[0]][clause.subject], *chain[1:]]
    if clause.has("PST"):
        return [verb.form("V;PST")]
    return [verb.form("V;3;SG;PRS") if clause.subject.startswith("3,SG") else verb.lemma]
