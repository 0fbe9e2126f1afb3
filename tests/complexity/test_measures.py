import csv
from collections import Counter
from math import log2

import pytest

from morpholens.complexity.corpus import read_corpus
from morpholens.complexity.inflection import folds
from morpholens.complexity.measures import count_measures, unsupported
from morpholens.complexity.settings import Sampling
from morpholens.complexity.treebanks import pinned
from morpholens.errors import MorphoLensError

TOLERANCES = {"ttr": 0.002, "msp": 0.015, "wh": 0.015, "lh": 0.015, "is": 0.5, "mfh": 0.005, "pos_entropy": 0.005}


def test_each_measure_on_a_corpus_small_enough_to_count(conllu):
    path = conllu(
        "Go go VERB Mood=Imp; went go VERB Tense=Past; go go VERB Mood=Imp; . . PUNCT",
        "is be VERB Person=3; cats cat NOUN Case=Nom|Gender=Fem|Number=Plur; cat cat NOUN; go go NOUN; cat cat NOUN",
    )
    scores = count_measures(read_corpus([path]), Sampling(8, 3, with_replacement=False), list(TOLERANCES))

    def bits(*counts):
        return -sum(count / sum(counts) * log2(count / sum(counts)) for count in counts)

    expected = [5 / 8, 5 / 3, bits(3, 2, 1, 1, 1), bits(4, 3, 1), 2, bits(2, 1, 1, 1, 1, 1), 1]
    assert [score.mean for score in scores.values()] == pytest.approx(expected)
    assert [score.spread for score in scores.values()] == pytest.approx([0] * 7)


def test_samples_are_whole_sentences_cut_to_size(conllu):
    corpus = read_corpus([conllu(*(f"{letter}a; {letter}b; {letter}c" for letter in "abcdefghij"))])

    def drawn(sampling):
        return [corpus.types[token].form for token in corpus.sample(sampling, 0)]

    forms = drawn(Sampling(29))
    assert forms == [form[0] + ending for form in forms[::3] for ending in "abc"][:29]
    assert len(set(forms)) < len(set(drawn(Sampling(29, with_replacement=False)))) == 29
    assert forms == drawn(Sampling(29)) != drawn(Sampling(29, seed=2))
    with pytest.raises(MorphoLensError, match="30 words are too few to draw 31"):
        drawn(Sampling(31, with_replacement=False))


def test_word_structure_sees_shared_stems_in_any_alphabet(conllu, regular):
    def ws(sentences):
        return count_measures(read_corpus([conllu(*sentences)]), Sampling(180, 5), ["ws"])["ws"].mean

    georgian = str.maketrans("ptkaiulerd", "აბგდევზთიკ")
    assert ws(regular) > 0.3
    assert ws(sentence.translate(georgian) for sentence in regular) == pytest.approx(ws(regular))


@pytest.mark.parametrize(
    ("sentence", "missing"),
    [
        ("a a VERB Tense=Past", set()),
        ("a a NOUN Case=Nom", {"is"}),
        ("a a VERB", {"is", "mfh", "ia"}),
        ("a _ VERB Tense=Past", {"msp", "lh", "is", "ia"}),
        ("_ a VERB Tense=Past", {"ttr", "msp", "ws", "wh", "ia"}),
    ],
)
def test_what_the_annotation_cannot_support(conllu, sentence, missing):
    assert set(unsupported(read_corpus([conllu(sentence)]))) == missing


def test_each_triple_is_tested_once_and_never_with_a_variant_in_training(conllu, regular):
    variants = [sentence.replace("ler", "lar") for sentence in regular]
    splits = folds("toy", read_corpus([conllu(*regular, *variants)]), Sampling(360, with_replacement=False))
    tested = Counter(item for split in splits for item in split.test)
    assert (len(splits), len(tested), max(tested.values())) == (3, 240, 1)
    for split in splits:
        assert not {(item.lemma, item.bundle) for item in split.train} & {
            (item.lemma, item.bundle) for item in split.test
        }


def test_real_treebanks_agree_with_an_independent_count(mirror):
    reference = mirror.parent / "reference" / "complexity-recomputed.tsv"
    if not reference.exists():
        pytest.skip("needs the recomputed scores beside the mirror")
    for row in csv.DictReader(reference.read_text().splitlines(), delimiter="\t"):
        corpus = read_corpus(pinned()[row["treebank"]].files())
        assert len(corpus.tokens) == int(row["kept_words"])
        for measure, score in count_measures(corpus, Sampling(), list(TOLERANCES)).items():
            assert score.mean == pytest.approx(float(row[measure]), abs=TOLERANCES[measure]), (row["treebank"], measure)
        if row["treebank"] != "Korean-GSD":  # Hangul does not fit the recipe's one byte a character
            ws = count_measures(corpus, Sampling(samples=12), ["ws"])["ws"]
            assert ws.mean == pytest.approx(float(row["ws"]), abs=0.01), row["treebank"]
