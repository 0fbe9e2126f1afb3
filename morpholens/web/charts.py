"""Drawing with matplotlib, in the pages' own colours."""

import io
import warnings
from threading import Lock

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from morpholens.web.visit import Chart

INK, MUTED, RULE = "#22272b", "#5f676d", "#e2ded5"
# After Okabe and Ito: they stay apart under the common kinds of colour blindness.
COLOURS = ("#155e63", "#d55e00", "#56a4d9", "#e69f00", "#a8558b", "#009e73", "#5f676d", "#332288", "#882255", "#999933")

_STYLE = {
    "svg.fonttype": "none",  # the browser sets the text, so every script is shaped properly
    "svg.hashsalt": "morpholens",
    "text.parse_math": False,  # a $ in a name stays text
    "font.size": 9,
    "text.color": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
    "legend.fontsize": 8,
}
_drawing = Lock()  # matplotlib's settings are global


def as_svg(chart: Chart) -> str:
    with _drawing, matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support|constrained_layout")
        figure = Figure(figsize=chart.size, layout="constrained")
        chart.draw(figure.subplots(), chart.table.rows)
        stream = io.StringIO()
        figure.savefig(stream, format="svg", transparent=True, metadata={"Date": None, "Title": chart.description})
    return stream.getvalue()
