import numpy as np
import pytest
from scipy import stats

from morpholens.complexity import statistics, storing
from morpholens.complexity.analysis import ANALYSED
from morpholens.store.connection import connect


@pytest.fixture(scope="module")
def published(mirror, tmp_path_factory):
    path = tmp_path_factory.mktemp("published") / "morpholens.duckdb"
    storing.ensure_references(path, print)
    connection = connect(path)
    return lambda query, *parameters: connection.execute(query, parameters).fetchall()


def test_the_papers_components_and_the_standardised_ones(published):
    query = "select round(cumulative_explained, 2) from complexity_components where component <= 2 and scaling = ?"
    assert sorted(published(query, "unscaled")) == [(91.62,), (97.89,)]
    assert sorted(published(query, "standardised")) == [(52.21,), (73.55,)]
    query = """select count(*), corr(pc1, "is") from complexity_positions join complexity using (corpus)"""
    assert published(f"{query} where scaling = 'unscaled'") == [(58, pytest.approx(0.999, abs=0.001))]


def test_the_published_correlations(published):
    query = """select round(pearson, 4), round(spearman, 4) from complexity_correlations
        where measure = ? and other_measure = ?"""
    assert published(query, "ttr", "wh") == [(0.9161, 0.8512)]
    assert published(query, "msp", "-ia") == [(0.7832, 0.9122)]


@pytest.mark.parametrize(
    ("held_out", "codes", "expected"),
    [
        ("treebank", "authors", (0.208, 0.172, 0.074, 0.272, 0.283, 0.286, 0.494, 0.346)),
        ("language", "corrected", (0.079, 0.210, -0.109, 0.141, 0.194, 0.149, 0.322, 0.300)),
    ],
)
def test_prediction_from_wals(published, held_out, codes, expected):
    query = "select measure, error_reduction from complexity_wals where held_out = ? and wals_codes = ?"
    assert dict(published(query, held_out, codes)) == pytest.approx(
        dict(zip(ANALYSED, expected, strict=True)), abs=6e-4
    )


def test_correlations_with_ties_agree_with_scipy():
    first, second = np.random.default_rng(1).integers(6, size=(2, 25)).astype(float)
    assert statistics.correlation(first, second) == pytest.approx(tuple(stats.pearsonr(first, second)))
    by_rank = statistics.correlation(statistics.ranks(first), statistics.ranks(second))
    assert by_rank == pytest.approx(tuple(stats.spearmanr(first, second)))


def test_ridge_agrees_with_scikit_learn():
    linear_model = pytest.importorskip("sklearn.linear_model")
    random = np.random.default_rng(1)
    features = random.normal(size=(16, 20))
    target = stats.zscore(features[:, :3].sum(axis=1) + random.normal(size=16))
    groups, errors = np.arange(16) // 2, []
    for held in (groups == group for group in range(8)):
        scaled = (features - features[~held].mean(axis=0)) / (features[~held].std(axis=0) * np.sqrt(14))
        model = linear_model.RidgeCV(statistics.RIDGE_PENALTIES).fit(scaled[~held], target[~held])
        errors += list(model.predict(scaled[held]) - target[held])
    ours = statistics.error_reduction(features, target[:, None], list(map(str, groups)))
    assert ours == pytest.approx([1 - np.sqrt(np.mean(np.square(errors)))])
