from random import Random

import pytest

import morpholens
from morpholens.clauses.frames import bundled_frames, parse_frame
from morpholens.clauses.grammar import Verb
from morpholens.clauses.grammars import grammars
from morpholens.clauses.parallel import counterpart
from morpholens.clauses.regeneration import regeneration
from morpholens.clauses.stored import StoredClause, parse_clause, read_off_frames, stored_clauses
from morpholens.clauses.tables import ClauseTable
from morpholens.clauses.words import Words, bundled_words, default_words
from morpholens.lexicon import manage
from morpholens.lexicon.loading import File, store_dataset
from morpholens.sources.catalogue import catalogue
from morpholens.sources.download import fetch
from morpholens.sources.files import read_lines
from morpholens.sources.reader import ReadOptions, read_table
from morpholens.text.bundles import has_features
from morpholens.text.strings import normal

FORMS = {
    "aufstehen": [("V;IND;PRS;1;SG", "stehe auf"), ("V;SBJV;PRS;3;SG", "stehe auf"), ("V.PTCP;PST", "aufgestanden")],
    "danken": [("V;IND;PRS;3;SG", "dankt"), ("V;SBJV;PRS;3;PL", "danken")],
    "כָּתַב": [("V;PL;PRS;MASC", "כּוֹתְבִים"), ("V;1;SG;PST", "כָּתַבְתִּי")],
    "כתב": [("V;3;PL;PST", "כתבו"), ("V;2;SG;FUT;FEM", "תכתבי")],
}
CLAUSES = [
    ("eng", "give", "", "IND;FUT;PERF;NOM(1,SG);Q;ACC(3,SG,NEUT);DAT(3,PL)", "will I have given it to them?"),
    ("eng", "sleep", "", "COND;PROG;PERF;NOM(2);Q", "would you have been sleeping?"),
    ("eng", "see", "", "IND;PRS;NOM(2,PL);NEG;ACC(2,PL,RFLX)", "you don't see yourselves."),
    ("eng", "go", "", "IND;PRS;PROG;NOM(1,SG);NEG;Q", "am I not going?"),
    ("eng", "go", "", "IND;PST;NOM(3,SG,FEM)", "she went."),
    ("deu", "aufstehen", "", "IND;PRS;NOM(1,SG);NEG", "ich stehe nicht auf."),
    ("deu", "aufstehen", "", "QUOT;PRS;NOM(3,SG,MASC)", "er stehe auf."),
    ("deu", "aufstehen", "auxiliary=sein", "IND;FUT;PRF;NOM(2,SG);Q", "wirst du aufgestanden sein?"),
    ("deu", "danken", "", "IMP;NOM(2,FORM);DAT(3,SG,FEM)", "danken Sie ihr!"),
    ("tur", "gitmek", "", "IND;FUT;NOM(1,SG);DAT(2,SG)", "sana gideceğim."),
    ("tur", "gelmek", "", "IND;PRS;HAB;NOM(1,PL);NEG", "gelmeyiz."),
    ("tur", "yemek", "", "IND;PRS;PROG;NOM(3,PL);Q", "yiyorlar mı?"),
    ("tur", "demek", "", "IMP;NOM(2,PL)", "deyin!"),
    ("tur", "söylemek", "", "INFR;PRS;PROG;NOM(2,SG)", "söylüyormuşsun."),
    ("tur", "okumak", "", "IND;PST;NOM(1,PL);NEG;Q;COM(3,PL)", "onlarla okumadık mı?"),
    ("tur", "yardım etmek", "", "IND;PST;HAB;NOM(3,SG);DAT(3,SG,RFLX)", "kendine yardım ederdi."),
    ("tur", "vazgeçmek", "aorist=low", "IND;PRS;HAB;NOM(3,SG)", "vazgeçer."),
    ("heb", "כָּתַב", "", "IND;PRS;NOM(2,PL,MASC)", "אַתֶּם כּוֹתְבִים."),
    ("heb", "כָּתַב", "", "IND;PST;NOM(1,SG);DAT(1,SG,RFLX)", "כָּתַבְתִּי לְעַצְמִי."),
    ("heb_unvoc", "כתב", "DAT=el", "IND;PST;NOM(3,PL,FEM);NEG;DAT(1,SG)", "הן לא כתבו אליי."),
    ("heb_unvoc", "כתב", "", "IMP;NOM(2,SG,FEM);NEG;COM(2,PL,MASC)", "אל תכתבי איתכם!"),
]
WORD_DATASETS = {"eng": "eng-verbs", "deu": "deu-2021", "tur": "tur-2021", "heb": "heb_voc", "heb_unvoc": "heb"}


def table_of(language, lemma, *frames, choices=""):
    grammar = grammars()[language]
    verb = Verb(lemma, FORMS[lemma]) if lemma in FORMS else bundled_words(grammar).verb(lemma)
    return ClauseTable(grammar, verb, [parse_frame(grammar, frame, choices) for frame in frames])


@pytest.fixture(scope="module")
def mrl(mirror, no_network, tmp_path_factory):
    """The MRL test files, and the word-level tables of their verbs and of the bundled ones."""
    folder = tmp_path_factory.mktemp("mrl")
    path = folder / "morpholens.duckdb"
    with manage.editing(path) as connection:
        for language, name in WORD_DATASETS.items():
            clauses, words = catalogue()[f"mrl2022-{language}"], catalogue()[name]
            (test,) = (pin for pin in clauses.pins if pin.path.endswith(".tst"))
            table = read_table(fetch(test), ReadOptions(clauses.columns))
            store_dataset(connection, clauses, [File(test.path, table)])
            lemmas = {normal(entry.lemma) for entry in table.entries} | set(bundled_frames(grammars()[language]))
            lines = [line for pin in words.pins for line in read_lines(fetch(pin))]
            kept = "\n".join(line for line in lines if normal(line.partition("\t")[0]) in lemmas)
            (folder / name).write_text(kept, encoding="utf-8")
            store_dataset(connection, words, [File(name, read_table(folder / name, ReadOptions(words.columns)))])
    with morpholens.connect(path) as connection:
        yield connection


def test_every_grammar_has_examples_here():
    assert {example[0] for example in CLAUSES} == set(grammars())


@pytest.mark.parametrize(("language", "lemma", "choices", "bundle", "form"), CLAUSES)
def test_clause(language, lemma, choices, bundle, form):
    clause = parse_clause(grammars()[language], bundle)
    table = table_of(language, lemma, " ".join(["NOM", *clause.cases]), choices=choices)
    assert table.has_cell(clause)
    assert table.items(clause) == [(normal(lemma), normal(form), bundle, "", "")]


def test_a_turkish_intransitive_has_the_702_cells_of_the_paper():
    assert len({item.bundle for item in table_of("tur", "uyumak", "NOM")}) == 702


def test_a_repeated_person_is_reflexive_and_a_third_person_may_be():
    table = table_of("eng", "love", "ACC")
    forms = {item.form for item in table}
    assert {"I love myself.", "he loves him.", "he loves himself.", "love yourselves!"} <= forms
    assert not {"I love me.", "you love you.", "he loves herself."} & forms
    assert len(table) == len(list(table)) == len({item.bundle for item in table})


def test_an_inherent_reflexive_has_no_other_object():
    table = table_of("deu", "danken", "DAT(RFLX)")
    assert [item.form for item in table.rows("IND;PRS;NOM(3,SG,FEM)")][:1] == ["sie dankt sich."]
    assert len(table) == len(table_of("deu", "danken", "NOM"))


@pytest.mark.parametrize("features", ["NEG;PST;DAT(1)", "IMP;Q", "DAT", "NOM(3,PL);DAT(RFLX);Q", "ACC"])
def test_a_filter_agrees_with_has_features(features):
    table = table_of("eng", "go", "NOM", "DAT")
    assert list(table.rows(features)) == [item for item in table if has_features(item.bundle, features)]


def test_shuffling_gives_every_row_once():
    table = table_of("tur", "bakmak", "NOM", "DAT")
    shuffled = list(table.shuffled(Random(1)))
    assert shuffled != list(table)
    assert sorted(shuffled) == sorted(table)


def test_a_missing_word_form_loses_only_its_own_clauses():
    forms = [item.form for item in table_of("deu", "danken", "NOM").rows("IND;NOM(1,SG)")]
    assert "V.PTCP;PST" in table_of("deu", "danken", "DAT").missing_forms()
    assert table_of("eng", "see", "ACC").missing_forms() == []
    assert forms == ["ich werde danken.", "ich werde nicht danken.", "werde ich danken?", "werde ich nicht danken?"]


def test_the_nearest_cell_says_what_differs():
    tables = [table_of("tur", "görmek", "NOM", "ACC")]
    found = counterpart(grammars()["tur"], tables, "IND;FUT;NOM(3,SG,FEM);NEG;ACC(2)")
    assert (found["form"], found["lacks"], found["adds"]) == ("seni görmeyecek.", ["NOM(FEM)"], ["ACC(SG)"])
    assert counterpart(grammars()["tur"], tables, "COND;NOM(1,SG)") is None
    assert counterpart(grammars()["tur"], tables, "IND;FUT;NOM(1,SG);DAT(2)") is None


@pytest.mark.parametrize("language", WORD_DATASETS)
def test_the_mrl_test_clauses_are_regenerated(mrl, language):
    grammar = grammars(mrl_spelling=True)[language]
    clauses = stored_clauses(mrl, grammar, f"mrl2022-{language}")
    words = default_words(grammar, mrl, {one.lemma for one in clauses})
    (row,) = regeneration(grammar, clauses, words)
    assert row["covered"] > 750
    assert row["percent"] >= 95
    (spoilt,) = regeneration(grammar, [one._replace(form=one.form[1:]) for one in clauses], words)
    assert spoilt["regenerated"] == 0


def test_choices_are_read_off_stored_clauses():
    grammar = grammars(mrl_spelling=True)["deu"]
    examples = [
        ("aufstehen", "ich bin aufgestanden.", "IND;PST;NOM(1,SG)"),
        ("aufstehen", "ich stehe in ihm auf.", "IND;PRS;NOM(1,SG);IN+ESS(3,SG,NEUT)"),
    ]
    clauses = [StoredClause("", *example, parse_clause(grammar, example[2])) for example in examples]
    frames = read_off_frames(grammar, clauses, Words(FORMS, "test"))
    assert [frame.choices for frame in frames["aufstehen"]] == [
        {"auxiliary": "sein"},
        {"auxiliary": "sein", "IN+ESS": "in+DAT"},
    ]


@pytest.mark.parametrize("language", WORD_DATASETS)
def test_bundled_verbs_are_in_the_word_level_data(mrl, language):
    grammar = grammars()[language]
    frames = bundled_frames(grammar)
    words = default_words(grammar, mrl, frames)
    assert frames
    assert [lemma for lemma in frames if not grammar.covers(words.verb(lemma))] == []
    if own := bundled_words(grammar):
        assert [(lemma, row) for lemma in own.tables for row in set(own.tables[lemma]) - set(words.tables[lemma])] == []


def test_layered_bundles_are_validated_and_queried_by_argument(mrl):
    validity = dict(mrl.execute("select tag, status from tag_validity where dataset = 'mrl2022-tur'").fetchall())
    assert (validity["DAT"], validity["1"], validity["RFLX"]) == ("schema", "schema", "convention")
    assert not [tag for tag in validity if not tag.isalnum()]
    counts = """
        select
            (select count(*) from records where dataset like 'mrl%' and has_features(bundle, 'DAT(1)')),
            (select sum(records) from bundle_arguments where role = 'DAT' and person = 1)"""
    by_parser, by_view = mrl.execute(counts).fetchone()
    assert by_parser == by_view > 100
