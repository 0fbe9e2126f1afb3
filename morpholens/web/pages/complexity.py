"""/complexity: each measure's ranking, the correlations, the principal components and the WALS result."""

from typing import TYPE_CHECKING, Any

from morpholens.complexity.settings import MEASURES
from morpholens.store.connection import Row
from morpholens.web.visit import Visit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Annotation
    from matplotlib.transforms import Bbox

LABEL_SIDES = (
    ((4, 0), "left", "center"),
    ((-4, 0), "right", "center"),
    ((0, 3), "center", "bottom"),
    ((0, -4), "center", "top"),
)
RANKING = """
    select complexity_rank, corpus, own_corpus, mean, spread from complexity_ranks
    where score_set = $score_set and measure = $measure
    order by complexity_rank, if(measure = 'ia', mean, -mean), corpus"""
OWN = """
    select corpus, score_set, kept_words, caveat,
        string_agg(measure || ': ' || null_reason, '; ' order by measure) as not_measured
    from complexity_corpora join complexity_scores using (score_set, corpus)
    where own_corpus group by all order by all"""
CORRELATIONS = """
    select measure, other_measure, corpora, pearson, pearson_p, spearman, spearman_p from complexity_correlations
    where score_set = $score_set order by all"""
POSITIONS = """
    select corpus, own_corpus, language, pc1, pc2
    from complexity_positions left join complexity_corpora using (score_set, corpus, own_corpus)
    where score_set = $score_set and scaling = $scaling order by own_corpus, corpus"""
COMPONENTS = """
    select component, corpora, explained as percent, cumulative_explained as cumulative_percent,
        arg_max(measure, abs(loading)) as heaviest_measure
    from complexity_components join complexity_loadings using (score_set, scaling, component)
    where score_set = $score_set and scaling = $scaling and component <= 4 group by all order by component"""
WALS = """
    select measure,
        max(error_reduction) filter (held_out = 'language') as language_held_out,
        max(error_reduction) filter (held_out = 'treebank' and wals_codes = 'corrected') as treebank_held_out,
        max(error_reduction) filter (wals_codes = 'authors') as with_original_codes
    from complexity_wals where score_set = $score_set group by measure order by language_held_out desc"""
PARADIGMS = """
    with largest as (
        from paradigm_difficulty
        qualify row_number() over (partition by dataset order by train_size desc, accuracy desc, experiment, system) = 1
    )
    select dataset, paradigms.paradigm_size, paradigms.syncretism_rate as syncretism_percent,
        paradigms.conditional_entropy, accuracy, system, train_size
    from paradigm_complexity as paradigms left join largest using (dataset)
    where kind <> 'reference' order by paradigms.paradigm_size desc, dataset"""


def page(visit: Visit) -> dict[str, Any]:
    """The paradigm figures read every record, so they have a tab of their own."""
    if visit.choice("of", ["corpora", "paradigms"]) == "paradigms":
        return {"of": "paradigms", "paradigms": visit.table("paradigms", PARADIGMS)}
    return {"of": "corpora"} | _corpora(visit)


def _corpora(visit: Visit) -> dict[str, Any]:
    query = "select distinct score_set from complexity_corpora order by score_set <> 'published', score_set"
    score_sets = [row["score_set"] for row in visit.rows(query)]
    chosen = {"score_set": visit.one_of("scores", score_sets) or ""}
    query = "select distinct measure from complexity_scores where score_set = $score_set and mean is not null"
    scored = {row["measure"] for row in visit.rows(query, **chosen)}
    measures = {measure: title for measure, title in MEASURES.items() if measure in scored}
    measure = visit.choice("measure", measures) or ""
    scaling = visit.choice("scaling", ["standardised", "unscaled"])
    correlations = visit.table("correlations", CORRELATIONS, **chosen)
    pairs = {(row["measure"], row["other_measure"]): row for row in correlations.rows}
    positions = visit.table("positions", POSITIONS, scaling=scaling, **chosen)
    return chosen | {
        "score_sets": score_sets,
        "measures": measures,
        "measure": measure,
        "scaling": scaling,
        "own": visit.table("own", OWN),
        "ranking": visit.table("ranking", RANKING, measure=measure, **chosen),
        "correlations": correlations,
        "pairs": pairs,
        "correlated": [name for name in (*MEASURES, "-ia") if any(name in pair for pair in pairs)],
        "components": visit.table("components", COMPONENTS, scaling=scaling, **chosen),
        "plot": visit.chart("positions", positions, _draw, "The corpora on the first two components", (8.6, 5.6)),
        "wals": visit.table("wals", WALS, **chosen),
    }


def _draw(axes: "Axes", rows: list[Row]) -> None:
    from matplotlib.transforms import Bbox

    from morpholens.web.charts import COLOURS, MUTED

    for own, name, colour, marker in ((False, "UD 2.3", COLOURS[0], "o"), (True, "Your corpora", COLOURS[1], "D")):
        if points := [(row["pc1"], row["pc2"]) for row in rows if row["own_corpus"] == own]:
            across, up = zip(*points, strict=True)
            axes.scatter(across, up, s=28 if own else 14, color=colour, marker=marker, label=name)
    axes.set(xlabel="First component", ylabel="Second component")
    axes.figure.legend(loc="outside upper right", ncols=2)
    # Labels are placed by where things fall on the page, so lay it out first.
    axes.figure.canvas.figure.draw_without_rendering()
    dots = (axes.transData.transform((row["pc1"], row["pc2"])) for row in rows)
    taken = [Bbox.from_bounds(x - 2, y - 2, 4, 4) for x, y in dots]
    for row in reversed(rows):
        text = row["corpus"][-30:] if row["own_corpus"] else row["language"]
        style = {"color": COLOURS[1], "weight": "bold"} if row["own_corpus"] else {"color": MUTED}
        label = axes.annotate(text, (row["pc1"], row["pc2"]), (0, 0), textcoords="offset points", in_layout=False)
        label.set(size=8, **style)
        taken.append(_place(label, taken, axes.bbox))


def _place(label: "Annotation", taken: list["Bbox"], frame: "Bbox") -> "Bbox":
    """Move the label to the side of its point where it covers the least, and return the room that it takes."""

    def room(side: tuple[tuple[int, int], str, str]) -> "Bbox":
        label.set(position=side[0], ha=side[1], va=side[2])
        return label.get_window_extent()

    boxes = {side: room(side) for side in LABEL_SIDES}
    costs = {side: (box.x0 < frame.x0 or box.x1 > frame.x1, box.count_overlaps(taken)) for side, box in boxes.items()}
    return room(min(costs, key=costs.__getitem__))
