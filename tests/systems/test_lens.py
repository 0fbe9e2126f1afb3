"""lens on a toy language that it must solve, and at the edges of its input."""

import random
from itertools import product

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from morpholens.errors import MorphoLensError  # noqa: E402
from morpholens.systems.base import Context, Item  # noqa: E402
from morpholens.systems.lens import Lens  # noqa: E402
from morpholens.systems.lens.ensemble import Ensemble  # noqa: E402
from morpholens.systems.lens.evidence import Evidence  # noqa: E402
from morpholens.systems.lens.pointer import trace  # noqa: E402
from morpholens.systems.lens.ranking import CUES, Choice, Ranker  # noqa: E402
from morpholens.systems.lens.search import beam_search, log_probabilities  # noqa: E402
from morpholens.systems.lens.settings import Settings, settings_for  # noqa: E402
from morpholens.systems.lens.stems import StemInventor  # noqa: E402
from morpholens.systems.lens.vocabulary import Example, Vocabulary  # noqa: E402

CASES = {"NOM": "", "LOC": "dA", "ABL": "tAn", "GEN": "sAk"}
CELLS = list(product(["SG", "PL"], CASES, ["POS", "NEG"]))
UNSEEN = ("PL", "ABL", "NEG")
TINY = Settings(members=2, updates=8, batch=8, width=16, hidden=16)


def toy(count, cells, seed):
    """Two suffixes with vowel harmony, and a negative word in front."""
    chance = random.Random(seed)
    items = []
    for _ in range(count):
        vowel = chance.choice("ae")
        lemma = "".join(chance.choice("bgmpvz") + vowel for _ in range(chance.randint(2, 3)))
        number, case, polarity = chance.choice(cells)
        form = "no " * (polarity == "NEG") + lemma + ("lAr" * (number == "PL") + CASES[case]).replace("A", vowel)
        items.append(Item(lemma, form, f"N;{number};{case};{polarity}"))
    return items


def accuracy(lens, items):
    predictions = lens.predict([item._replace(form="") for item in items])
    return np.mean([prediction.answer == item.form for prediction, item in zip(predictions, items, strict=True)])


@pytest.fixture(scope="module")
def lens():
    lens = Lens(Context(effort="low"))
    lens.fit(toy(400, [cell for cell in CELLS if cell != UNSEEN], seed=0))
    return lens


@pytest.fixture
def untrained(monkeypatch):
    monkeypatch.setattr("morpholens.systems.lens.inflector.settings_for", lambda *_: TINY)


def test_it_inflects_new_lemmas(lens):
    assert accuracy(lens, toy(100, CELLS, seed=1)) >= 0.95


def test_it_composes_a_bundle_that_training_lacks(lens):
    assert accuracy(lens, toy(50, [UNSEEN], seed=2)) >= 0.9


def test_it_copies_characters_that_training_lacks(lens):
    assert lens.predict([Item("жañaba", "", "N;PL;NOM;POS")])[0].answer == "жañabalar"


def test_a_bundle_is_a_set(lens):
    first, second = lens.predict([Item("bama", "", "N;PL;LOC;POS"), Item("bama", "", "pos;LOC;N;PL")])
    assert first == second


def test_an_unseen_feature_lowers_the_confidence(lens):
    known, unknown = lens.predict([Item("bama", "", "N;PL;LOC;POS"), Item("bama", "", "N;PL;COM;POS")])
    assert known.confidence > 0.8 > unknown.confidence
    shares = [unknown.confidence, *(share for _, share in unknown.alternatives)]
    assert len(shares) > 1 and shares == sorted(shares, reverse=True) and sum(shares) < 1


def test_a_saved_model_predicts_the_same(lens, tmp_path):
    inputs = toy(20, CELLS, seed=3)
    lens.save(tmp_path / "toy.lens")
    assert Lens.load(tmp_path / "toy.lens").predict(inputs) == lens.predict(inputs)


def test_loading_refuses_pickled_objects(tmp_path):
    np.savez(tmp_path / "pickled.npz", description=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        Lens.load(tmp_path / "pickled.npz")


def test_search_and_scoring_agree(lens):
    example, network = lens.example(Item("mežebe", "", "N;PL;GEN;NEG")), lens.ensemble.members[0].network
    vocabulary = lens.ensemble.vocabulary.extended([example.source])
    (found,) = beam_search(network, vocabulary, [example], 4, 20, "cpu")
    scored = log_probabilities(network, vocabulary, [example._replace(target=form) for form in found], "cpu")
    assert scored == pytest.approx(list(found.values()), abs=1e-3)


def test_only_the_seed_changes_the_result():
    examples = [Example(item.lemma, tuple(item.bundle.split(";")), item.form) for item in toy(40, CELLS, seed=4)]

    def scores(seed, threads, examples):
        torch.set_num_threads(threads)
        found = Ensemble.trained(examples, TINY, seed, "cpu").candidates([min(examples)])
        assert torch.get_num_threads() == threads
        return found[0].log_probabilities.tolist()

    threads = torch.get_num_threads()
    try:
        assert scores(1, 1, examples) == scores(1, 3, examples[::-1]) != scores(2, 1, examples)
    finally:
        torch.set_num_threads(threads)


def test_odd_input_gets_an_answer(untrained):
    lens = Lens(Context(dev=[Item("b", "bs", "N;PL")]))
    lens.fit([Item("a", "as", "N;PL")])
    inputs = [Item("", "", ""), Item("two words", "", "V;NOM(1,SG)"), Item("x" * 5000, "", "N;PL")]
    predictions = lens.predict(inputs)
    assert all(0 <= prediction.confidence <= 1 for prediction in predictions)
    assert predictions[2][:2] == ("x" * 5000, 0)
    assert lens.predict([]) == []


def test_it_needs_a_training_item():
    with pytest.raises(MorphoLensError, match="at least one"):
        Lens(Context()).fit([])


def test_atomic_tags_hide_the_features(untrained):
    lens = Lens(Context(), without=["features"])
    lens.fit([Item("a", "as", "N;PL"), Item("a", "a", "SG;N")])
    assert lens.ensemble.vocabulary.features == ["N;PL", "N;SG"]


def test_training_time_is_bounded():
    assert settings_for(100_000, "normal") == settings_for(10_000_000, "normal")


def test_the_pointer_passes_a_prefix_and_rests_at_the_end_of_the_stem():
    vocabulary = Vocabulary("abcdefghijklmnopqrstuvwxyz", [])
    position, _ = trace(vocabulary.encode(["machen"]), vocabulary.encode(["zumachtest"]))
    assert position[0, :8].tolist() == [0, 0, 0, 1, 2, 3, 4, 4]


def test_an_invented_stem_keeps_the_affixes_and_its_own_end():
    example = Example("arbeiten", ("PTCP",), "gearbeitet")
    inventor, chance = StemInventor([Example("xxxxxxxx", (), "")]), random.Random(0)
    varied = inventor.vary(example, chance)
    assert varied.source.startswith("x") and varied.source.endswith("iten")
    assert varied.target == f"ge{varied.source[:-1]}t"


def test_a_known_cell_reveals_an_irregular_stem():
    forms = [("walk", "SG", "walked"), ("walk", "PL", "walkeden"), ("go", "SG", "wended")]
    examples = [Example(lemma, (number,), form) for lemma, number, form in forms]
    assert "wendeden" in Evidence(examples).opinions(Example("go", ("PL",))).suggestions()
    assert "wendeden" not in Evidence(examples, known_cells=False).opinions(Example("go", ("PL",))).suggestions()


def test_a_development_set_picks_the_better_member_and_sets_the_confidence():
    cues = np.zeros((2, len(CUES) + 2))
    cues[:, -2:] = [[1, -1], [-1, 1]]
    choice = Choice(["first", "second"], cues, situation=1, examples=700, examples_of_cell=0)
    adapted = Ranker.shared(members=2).adapted([choice] * 500, ["second"] * 300 + ["neither"] * 200, stiffness=1)
    assert adapted.probabilities(choice) == pytest.approx([0, 0.6], abs=0.03)
