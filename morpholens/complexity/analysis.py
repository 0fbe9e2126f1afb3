"""The analysis of one set of scores: correlations, principal components and prediction from WALS."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

import numpy as np

from morpholens.complexity import statistics
from morpholens.complexity.published import PAPER_MEASURES, PUBLISHED
from morpholens.store.connection import Connection, Row, rows
from morpholens.store.writing import insert

ANALYSED = (*PAPER_MEASURES[:-1], "-ia")
FEWEST_CORPORA = 3
FEWEST_LANGUAGES = 5
# The rows that the authors' correlations and components leave out. All but the last lack features or an alphabet.
LEFT_OUT = ("Chinese-GSD", "Japanese-GSD", "Korean-GSD", "Korean-Kaist", "Latin-ITTB")
WALS_DESIGNS = (("language", "corrected"), ("treebank", "corrected"), ("treebank", "authors"))
COMPONENT_TABLES = ("complexity_components", "complexity_loadings", "complexity_positions")


class Scores(NamedTuple):
    corpora: list[Row]
    matrix: np.ndarray  # corpus × ANALYSED, with NaN for null

    def where(self, chosen: list[bool] | np.ndarray) -> "Scores":
        positions = np.flatnonzero(chosen)
        return Scores([self.corpora[position] for position in positions], self.matrix[positions])


def analyse(connection: Connection, score_set: str) -> None:
    """Replace the set's analysis. What its corpora are too few for is left without rows."""
    scores = _scores(connection, score_set)
    for table, found in (
        ("complexity_correlations", _correlations(_comparable(scores))),
        ("complexity_wals", _wals(scores, rows(connection, "from wals_values order by all"))),
    ):
        connection.execute(f"delete from {table} where score_set = ?", [score_set])
        insert(connection, table, found, score_set=score_set)
    store_components(connection, score_set)


def store_components(connection: Connection, score_set: str) -> None:
    for table in COMPONENT_TABLES:
        connection.execute(f"delete from {table} where score_set = ?", [score_set])
    scores, columns = _largest_complete(_comparable(_scores(connection, score_set)))
    if len(columns) < 2:
        return
    fitted = scores.matrix[:, columns]
    corpora, shown = scores.corpora, fitted
    if score_set == PUBLISHED:
        placed = _to_place(connection)
        corpora, shown = (
            corpora + placed.corpora,
            np.vstack([fitted, statistics.estimate_last_column(fitted, placed.matrix)]),
        )
    for scaling in ("standardised", "unscaled"):
        pca = statistics.principal_components(fitted, standardise=scaling == "standardised")
        components = [
            {"component": number, "corpora": len(fitted), "explained": share, "cumulative_explained": total}
            for number, (share, total) in enumerate(zip(pca.explained, np.cumsum(pca.explained), strict=True), 1)
        ]
        loadings = [
            {"component": number + 1, "measure": ANALYSED[columns[column]], "loading": loading}
            for (number, column), loading in np.ndenumerate(pca.loadings)
        ]
        positions = [
            {"corpus": row["corpus"], "own_corpus": row["own_corpus"], "pc1": point[0], "pc2": point[1]}
            for row, point in zip(corpora, pca.project(shown), strict=True)
        ]
        for table, found in zip(COMPONENT_TABLES, (components, loadings, positions), strict=True):
            insert(connection, table, found, score_set=score_set, scaling=scaling)


def _scores(connection: Connection, score_set: str) -> Scores:
    """Accuracies of different systems cannot be compared, so only the commonest system's count."""
    corpora = rows(connection, "from complexity_corpora where score_set = ? order by corpus", [score_set])
    query = """
        with scores as (from complexity_scores where score_set = ?)
        select corpus, measure, if(measure = 'ia', -mean, mean) from scores
        where system is null or system = (
            select system from scores where system is not null group by system order by count(*) desc, system limit 1
        )"""
    return _as_matrix(corpora, connection.execute(query, [score_set]).fetchall(), PAPER_MEASURES)


def _to_place(connection: Connection) -> Scores:
    """The user's corpora that have every measure on the published scale. Their ia is on another."""
    query = "select corpus, measure, mean from complexity_ranks where score_set = ? and own_corpus order by all"
    means = connection.execute(query, [PUBLISHED]).fetchall()
    corpora = [{"corpus": corpus, "own_corpus": True} for corpus in dict.fromkeys(row[0] for row in means)]
    scores = _as_matrix(corpora, means, PAPER_MEASURES[:-1])
    return scores.where(~np.isnan(scores.matrix).any(axis=1))


def _as_matrix(corpora: list[Row], means: list[tuple], measures: tuple[str, ...]) -> Scores:
    found = {(corpus, measure): mean for corpus, measure, mean in means}
    values = [found.get((row["corpus"], measure)) for row in corpora for measure in measures]
    return Scores(corpora, np.array(values, float).reshape(len(corpora), len(measures)))


def _comparable(scores: Scores) -> Scores:
    return scores.where([row["corpus"] not in LEFT_OUT for row in scores.corpora])


def _largest_complete(scores: Scores) -> tuple[Scores, list[int]]:
    """The corpora and measures that make the largest table without a null, so one plain text costs no measure."""
    present = ~np.isnan(scores.matrix)
    best: tuple[Scores, list[int]] = scores, []
    for pattern in np.unique(present, axis=0):
        complete = scores.where(present[:, pattern].all(axis=1))
        columns = [column for column in np.flatnonzero(pattern).tolist() if _varies(complete.matrix[:, column])]
        if len(complete.corpora) * len(columns) > len(best[0].corpora) * len(best[1]):
            best = complete, columns
    return best


def _varies(values: np.ndarray) -> bool:
    return len(values) >= FEWEST_CORPORA and np.ptp(values) > 1e-12


def _correlations(scores: Scores) -> list[Row]:
    found = []
    for pair in permutations(range(len(ANALYSED)), 2):
        both = scores.matrix[:, pair]
        first, second = both[~np.isnan(both).any(axis=1)].T
        if _varies(first) and _varies(second):
            linear = statistics.correlation(first, second)
            by_rank = statistics.correlation(statistics.ranks(first), statistics.ranks(second))
            names = ("measure", "other_measure", "corpora", "pearson", "pearson_p", "spearman", "spearman_p")
            values = (ANALYSED[pair[0]], ANALYSED[pair[1]], len(first), *linear, *by_rank)
            found.append(dict(zip(names, values, strict=True)))
    return found


def _wals(scores: Scores, wals: list[Row]) -> list[Row]:
    """A corpus whose language WALS lacks stays in, with every feature unknown, as in the paper."""
    scores = scores.where([bool(row["language"] and wals) for row in scores.corpora])
    values: dict[str, dict[str, int]] = defaultdict(dict)
    for row in wals:
        values[row["wals_code"]][row["wals_feature"]] = row["wals_value"]
    together = defaultdict(list)  # measures that the same corpora have are fitted at once
    for column, present in enumerate(~np.isnan(scores.matrix).T):
        if _varies(scores.matrix[present, column]):
            together[tuple(present)].append(column)
    found = []
    for present, columns in together.items():
        corpora, matrix = scores.where(list(present))
        languages = [row["language_name"] or row["language"] for row in corpora]
        for held_out, codes in WALS_DESIGNS if len(set(languages)) >= FEWEST_LANGUAGES else ():
            stated = [values[row["authors_wals_code" if codes == "authors" else "wals_code"]] for row in corpora]
            if any(stated):
                groups = languages if held_out == "language" else [row["corpus"] for row in corpora]
                reductions = statistics.error_reduction(_encoded(stated), matrix[:, columns], groups)
                design = {"held_out": held_out, "wals_codes": codes, "corpora": len(corpora)}
                found += [
                    design | {"measure": ANALYSED[column], "error_reduction": reduction}
                    for column, reduction in zip(columns, reductions, strict=True)
                ]
    return found


def _encoded(languages: list[dict[str, int]]) -> np.ndarray:
    """A column per feature value: +1 for a language that has it, -1 for one that has another, 0 if unknown."""
    columns = sorted({pair for stated in languages for pair in stated.items()})
    return np.array(
        [[(stated[name] == value) * 2 - 1 if name in stated else 0 for name, value in columns] for stated in languages],
        float,
    )
