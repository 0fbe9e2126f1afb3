"""The credit that travels with exported data."""

from collections.abc import Sequence

from morpholens.resources import VERSION
from morpholens.store.connection import Connection, rows

UNIMORPH = "Please cite Batsuren et al. (2022), UniMorph 4.0: Universal Morphology, and each source above."


def attribution(connection: Connection, datasets: Sequence[str] | None = None) -> str:
    """For the named datasets or, as a query may read any, for all that are loaded."""
    loaded = rows(connection, "from datasets where status = 'loaded' order by dataset")
    credited = [row for row in loaded if datasets is None or row["dataset"] in datasets]
    lines = [f"Exported by MorphoLens {VERSION}, which has not verified the data. Each dataset keeps its own licence."]
    for row in credited:
        origin = f"github.com/{row['repository']} at {row['commit']}; " if row["repository"] else ""
        lines.append(
            f"- {row['dataset']}: {origin}source: {row['upstream'] or 'none stated'}; licence: {row['licence']}"
        )
    if any(row["kind"] in ("unimorph", "variant", "shared task") for row in credited):
        lines.append(UNIMORPH)
    return "\n".join(lines) + "\n"
