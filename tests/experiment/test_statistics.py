from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from morpholens.experiment.bootstrap import Bootstrap
from morpholens.experiment.splits import SPLITS, divide, sample_universe
from morpholens.systems.base import Item


def clustered(generator, lemmas=80, items=8):
    """Two systems whose items fail together by lemma. The second is truly 10 points better."""
    chances = np.column_stack([generator.beta(0.5, 0.5, lemmas), generator.beta(0.6, 0.4, lemmas)])
    return generator.random((lemmas * items, 2)) < chances.repeat(items, axis=0), np.arange(lemmas).repeat(items)


def test_resampling_lemmas_covers_the_truth_where_resampling_items_does_not():
    generator = np.random.default_rng(1)
    covered = []
    for _ in range(250):
        correct, lemmas = clustered(generator)
        found = [Bootstrap(correct, clusters).compare(1, 0) for clusters in (lemmas, np.arange(len(lemmas)))]
        covered.append([each.ci_low <= 10 <= each.ci_high for each in found])
    by_lemma, by_item = np.mean(covered, axis=0)
    assert 0.915 <= by_lemma <= 0.98 and by_item < 0.8


def test_the_interval_agrees_with_scipy():
    correct, lemmas = clustered(np.random.default_rng(2))
    gains = 100 * np.diff(correct.astype(float)).reshape(80, 8).mean(axis=1)
    expected = stats.bootstrap([gains], np.mean, method="percentile", random_state=0).confidence_interval
    assert Bootstrap(correct, lemmas).compare(1, 0)[1:3] == pytest.approx(expected, abs=1)


def test_a_system_against_itself():
    correct, lemmas = clustered(np.random.default_rng(3))
    assert Bootstrap(correct[:, [0, 0]], lemmas).compare(1, 0) == (0, 0, 0, 1)


@given(
    st.sets(st.tuples(st.integers(0, 20), st.integers(0, 12), st.integers(0, 1)), min_size=4),
    st.sampled_from(SPLITS),
    st.integers(),
)
def test_splits_keep_apart_what_they_promise(triples, split, seed):
    paradigms = {}
    for lemma, bundle, variant in sorted(triples):
        paradigms.setdefault(str(lemma), []).append(Item(str(lemma), str(variant), f"N;X{bundle}"))
    universe = sample_universe(paradigms, 60, 5, Random(seed))
    train, test = divide(universe, split, 10, Random(seed))
    assert (train, test) == divide(universe, split, 10, Random(seed))
    assert len(test) <= min(10, len(universe) // 4) and {*train, *test} <= set(universe)
    assert not {(item.lemma, item.bundle) for item in train} & {(item.lemma, item.bundle) for item in test}
    for field in {"lemma", "bundle"} & set(split.split("-")):
        assert not {getattr(item, field) for item in train} & {getattr(item, field) for item in test}
