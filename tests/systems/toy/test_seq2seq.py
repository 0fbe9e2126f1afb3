import pytest
import torch

from morpholens.systems.base import Context, Item
from morpholens.systems.registry import create
from morpholens.systems.seq2seq.encoding import answer, source_tokens, target_tokens
from morpholens.systems.seq2seq.lstm import AttentionLSTM
from morpholens.systems.seq2seq.sparsemax import sparsemax, sparsemax_loss
from morpholens.systems.seq2seq.transformer import CopyTransformer
from morpholens.systems.seq2seq.vocabulary import UNKNOWN_TAG, Vocabulary, padded

NUMBERS = {"SG": "", "PL": "lar"}
CASES = {"NOM": "", "LOC": "da", "DAT": "ye", "GEN": "in"}


def nouns(lemmas, cells):
    return [Item(lemma, lemma + NUMBERS[n] + CASES[c], f"N;{n};{c}") for lemma in lemmas for n, c in cells]


@pytest.fixture(scope="module")
def features_network(toy):
    cells = [(number, case) for number in NUMBERS for case in CASES if (number, case) != ("PL", "LOC")]
    lemmas = sorted({item.lemma[: 3 + index % 3] for index, item in enumerate(toy.train)})
    network = create("neural-features", Context())
    network.fit([item for index, lemma in enumerate(lemmas) for item in nouns([lemma], [cells[index % 7]])])
    return network


def test_the_transformer_inflects_new_lemmas_and_copies_new_characters(features_network):
    items = nouns(["tila", "kežen", "bλr"], [("SG", "LOC"), ("PL", "NOM"), ("PL", "GEN")])
    assert features_network.predict([item._replace(form="") for item in items]) == [item.form for item in items]


def test_an_unseen_bundle_is_unknown_as_one_tag_but_not_as_features():
    seen, unseen = nouns(["ev"], [("SG", "LOC"), ("PL", "NOM")]), Item("ev", "", "N;PL;LOC")
    for atomic in (True, False):
        vocabulary = Vocabulary(source_tokens(item, "inflection", atomic) for item in seen)
        assert (UNKNOWN_TAG in vocabulary.encode(source_tokens(unseen, "inflection", atomic))) == atomic
        assert UNKNOWN_TAG not in vocabulary.encode(source_tokens(Item("ev", "", "loc;SG;N"), "inflection", atomic))


def test_the_seed_alone_decides_the_weights():
    def weights(seed):
        torch.rand(1)
        system = create("neural-atomic", Context(seed=seed))
        system.fit(nouns(["ev"], [("PL", "NOM")]))
        return torch.nn.utils.parameters_to_vector(system.network.parameters())

    assert weights(1).equal(weights(1))
    assert not weights(1).equal(weights(2))


@pytest.mark.parametrize("build", [CopyTransformer, lambda vocabulary: AttentionLSTM(vocabulary, sparse=True)])
def test_decoding_step_by_step_in_a_padded_batch_equals_one_pass_alone(build):
    vocabulary = Vocabulary([["[PL]", *"abc"]])
    network = build(vocabulary).eval()
    short, long, target = (vocabulary.encode(tokens) for tokens in (["[PL]", *"ab"], ["[PL]", *"cabbac"], "abc"))
    whole = network.decode(padded([target], "cpu"), network.encode(padded([short], "cpu")))
    state = network.encode(padded([short, long], "cpu"))
    steps = [network.decode(torch.tensor([[token], [token]]), state)[:1] for token in target]
    torch.testing.assert_close(torch.cat(steps, 1), whole)


def test_sparsemax_and_the_gradient_of_its_loss():
    scores = torch.tensor([[1.0, 0.5, -1.0]], requires_grad=True)
    assert sparsemax(scores).tolist() == [[0.75, 0.25, 0.0]]
    sparsemax_loss(scores, torch.tensor([2])).backward()
    assert scores.grad.tolist() == [[0.75, 0.25, -1.0]]


def test_an_analysis_keeps_the_spaces_of_its_lemma():
    tokens = target_tokens(Item("can vermek", "can verdim.", "PST;NOM(1,SG)"), "analysis")
    assert answer(tokens, "analysis") == "can vermek PST;NOM(1,SG)"


@pytest.mark.parametrize(("system", "task"), [("lstm", "reinflection"), ("lstm-sparse", "analysis")])
def test_the_lstms_learn_the_toy_language(toy, system, task):
    assert toy.accuracy(system, task) >= 0.7
