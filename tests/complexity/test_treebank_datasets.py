import json
from itertools import product

import pytest

from morpholens.cli.run import main as run
from morpholens.complexity.cell_entropy import mutual_entropy
from morpholens.complexity.triples import add_treebank, is_treebank
from morpholens.complexity.unimorph import bundle
from morpholens.errors import MorphoLensError
from morpholens.sources.bundled import bundled_table, glossary
from morpholens.store.connection import connect
from morpholens.text.bundles import atoms

STEMS = ["".join(letters) for letters in product("ptkm", "aeiou", "nl")]


@pytest.mark.parametrize(
    ("pos", "features", "expected"),
    [
        ("NOUN", "Case=Abl|Number=Plur|Number[psor]=Sing|Person[psor]=1", "N;ABL;PL;PSS(SG,1)"),
        ("PRON", "Case=Acc,Nom|PronType=Dem", "PRO;ACC/NOM;PRONTYPE=DEM"),
        ("VERB", "Aspect=Imp|Mood=Imp|VerbForm=Part", "V;IPFV;IMP;V.PTCP"),
        ("_", "_", "_"),
    ],
)
def test_ud_tags_become_a_bundle(pos, features, expected):
    assert bundle(pos, features) == expected


def test_the_map_gives_only_tags_of_the_schema():
    tags = {atom for row in bundled_table("ud_features.tsv") for atom in atoms(row["tag"])}
    assert tags - set(glossary()) == {"SYM"}


def test_triples_have_frequencies_and_no_sentence_capitals(db, conllu):
    path = conllu(
        "Işık ışık NOUN Case=Nom; ışık ışık NOUN Case=Nom; İzmir İzmir PROPN; . . PUNCT",
        "ışık ışık NOUN Case=Acc; ne _ PRON",
    )
    assert is_treebank(str(path)) and is_treebank(str(path.parent)) and is_treebank("Czech-PDT")
    assert not is_treebank("tur") and not is_treebank(str(conllu("a", name="table.tsv")))
    summary = add_treebank(db, str(path), None, "tur")
    assert (summary["dataset"], summary["kind"], summary["lines"], summary["rejected"]) == ("toy", "treebank", 8, 1)
    query = "select line, form, bundle, frequency from records where dataset = 'toy' order by line"
    assert connect(db).execute(query).fetchall() == [
        (1, "ışık", "N;NOM", 2),
        (3, "İzmir", "PROPN", 1),
        (6, "ışık", "N;ACC", 1),
    ]
    with pytest.raises(MorphoLensError, match=r"already holds toy\.conllu"):
        add_treebank(db, str(conllu("a a NOUN", name="other.conllu")), "toy", None)
    with pytest.raises(MorphoLensError, match="no triples"):
        add_treebank(db, str(conllu("a _ NOUN")), None, None)


def test_entropy_counts_only_what_the_known_form_leaves_open():
    assert mutual_entropy([(stem + "a", stem + "is") for stem in STEMS]) == 0
    halves = list(zip(STEMS, ["us"] * 20 + ["im"] * 20, strict=True))
    assert mutual_entropy([(stem + "a", stem + ending) for stem, ending in halves]) == 0.5  # one bit, one way
    assert mutual_entropy([(stem + {"us": "a", "im": "e"}[ending], stem + ending) for stem, ending in halves]) == 0


def test_paradigms_stand_next_to_accuracy(db, cli, conllu):
    # Half of the nouns have a genitive like the nominative.
    sentences = [
        f"{stem}a {stem} NOUN Case=Nom; {stem}{'a' if number % 2 else 'us'} {stem} NOUN Case=Gen"
        for number, stem in enumerate(STEMS)
    ]
    add_treebank(db, str(conllu(*sentences)), None, None)
    options = ("--dataset", "toy", "--system", "atomic-rules", "--split", "lemma-disjoint", "--size", 50, "--seed", 1)
    (result,) = json.loads(cli(*options, "--format", "json", command=run).stdout)
    (row,) = json.loads(cli("complexity", "--show", "difficulty", "--format", "json").stdout)
    assert (row["dataset"], row["paradigm_size"], row["syncretism_rate"]) == ("toy", 2, 50)
    assert (row["conditional_entropy"], row["accuracy"]) == (0.5, result["accuracy"])
