"""What each chart draws. Every function takes matplotlib's axes and the rows of the chart's table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from morpholens.lexicon.grid import short_name
from morpholens.store.connection import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MARKERS = "osD^vPX<>*"
GREY = "#5f676d"


def learning_curves(axes: "Axes", rows: list[Row], systems: Sequence[str]) -> None:
    sizes = sorted({row["train_size"] for row in rows} - {None})
    for system in systems:
        own = [row for row in rows if row["system"] == system and row["train_size"] is not None]
        if own:
            x, y, low, high = ([row[name] for row in own] for name in ("train_size", "accuracy", "ci_low", "ci_high"))
            style = _style(systems, system)
            axes.plot(x, y, label=system, linewidth=1.2, markersize=3.5, **style)
            axes.fill_between(x, low, high, color=style["color"], alpha=0.12, linewidth=0)
    axes.set(xscale="log", ylim=(0, 100), xlabel="training items", ylabel="accuracy (%)")
    axes.minorticks_off()
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.grid(axis="y")
    axes.figure.legend(loc="outside lower left", ncols=2, columnspacing=1)


def accuracies(axes: "Axes", rows: list[Row], systems: Sequence[str], titles: Mapping[str, str]) -> None:
    """The random split is hollow, and sits on the same line as the others."""
    _intervals(axes, rows, "accuracy", systems, titles)
    axes.set(xlim=(0, 100), xlabel="accuracy (%)")
    if any(row["split"] == "random" for row in rows):
        axes.plot([], [], "o", color=GREY, markerfacecolor="white", markersize=4, label="hollow: random split")
    axes.figure.legend(loc="outside upper left", ncols=4, columnspacing=1)


def differences(axes: "Axes", rows: list[Row], systems: Sequence[str], titles: Mapping[str, str]) -> None:
    axes.axvline(0, color=GREY, linewidth=0.8)
    _intervals(axes, rows, "difference", systems, titles)
    axes.set_xlabel("points above the baseline")
    axes.figure.legend(loc="outside upper left", ncols=4, columnspacing=1)


def cell_matrix(axes: "Axes", rows: list[Row], cells: Sequence[str]) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    place = {cell: index for index, cell in enumerate(cells)}
    shares = [[float("nan") if one == other else 0.0 for other in cells] for one in cells]
    for row in rows:
        if row["cell"] in place and row["other_cell"] in place:
            one, other = place[row["cell"]], place[row["other_cell"]]
            shares[one][other] = shares[other][one] = row["syncretic_percent"]
    colours = LinearSegmentedColormap.from_list("share", ["#f1eee7", "#7fb5b3", "#0d474b"]).with_extremes(bad="#d5d0c4")
    mesh = axes.pcolormesh(shares, cmap=colours, vmin=0, vmax=100, edgecolors="white", linewidth=0.5)
    middles, names = [index + 0.5 for index in place.values()], list(map(short_name, cells))
    axes.set_xticks(middles, names, rotation=90, fontsize=7)
    axes.set_yticks(middles, names, fontsize=7)
    axes.set(aspect="equal", ylim=(len(cells), 0), frame_on=False)
    axes.tick_params(length=0)
    bar = axes.figure.colorbar(mesh, shrink=0.6, label="lemmas with one form for both (%)")
    bar.outline.set_linewidth(0)


def _intervals(axes: "Axes", rows: list[Row], value: str, systems: Sequence[str], titles: Mapping[str, str]) -> None:
    """A band for each dataset, and in it a line for each system."""
    lines = {(row["dataset"], row["system"]) for row in rows}
    heights: dict[tuple[str, str], float] = {}
    middles, bottom = {}, 0.0
    for dataset in titles:
        if present := [system for system in systems if (dataset, system) in lines]:
            heights |= {(dataset, system): bottom + 1 + index for index, system in enumerate(present)}
            middles[dataset], bottom = bottom + (len(present) + 1) / 2, bottom + len(present) + 1
            axes.axhline(bottom, color="#e2ded5", linewidth=0.6)
    for system in systems:
        for hollow in (True, False):
            if own := [row for row in rows if row["system"] == system and (row.get("split") == "random") == hollow]:
                style = _style(systems, system)
                style["markerfacecolor"] = "white" if hollow else style["color"]
                y = [heights[row["dataset"], system] + 0.3 * hollow for row in own]
                low, high = ([row[bound] for row in own] for bound in ("ci_low", "ci_high"))
                axes.hlines(y, low, high, style["color"], linewidth=1, alpha=0.45 if hollow else 1)
                axes.plot([row[value] for row in own], y, linestyle="", markersize=4, **style)
        if any(row["system"] == system for row in rows):
            axes.plot([], [], linestyle="", markersize=4, label=f" {system}", **_style(systems, system))
    axes.set_yticks(list(middles.values()), [titles[dataset][:40] for dataset in middles])
    axes.set_ylim(bottom or 1, 0)
    axes.tick_params(axis="y", length=0)
    axes.tick_params(axis="x", labeltop=len(middles) > 10)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _style(systems: Sequence[str], system: str) -> dict[str, Any]:
    """A system looks the same in every chart of its experiment."""
    index = systems.index(system)
    return {"color": f"C{index}", "marker": MARKERS[index % len(MARKERS)]}
