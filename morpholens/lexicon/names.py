"""From the name that a user types to a loaded dataset."""

from difflib import get_close_matches

from morpholens.errors import MorphoLensError
from morpholens.sources.catalogue import REFERENCE, STAND_INS, catalogue
from morpholens.store.connection import Connection, Row, rows


def loaded_dataset(connection: Connection, name: str, *, or_reference: bool = True) -> Row:
    """The dataset's row, found by its name in any case or by its language's name. A stand-in keeps its own name."""
    loaded = rows(connection, "from datasets where status = 'loaded' order by kind <> 'unimorph', records desc")
    wanted = name.strip().lower()
    by_name = {row["dataset"]: row for row in loaded}
    candidates = [name, *(other for other in by_name if other.lower() == wanted)]
    candidates += [
        row["dataset"]
        for row in loaded
        if (row["language_name"] or "").lower() == wanted != "" and row["kind"] in ("unimorph", "shared task")
    ]
    if wanted in STAND_INS:
        candidates += [STAND_INS[wanted], REFERENCE] if or_reference else [STAND_INS[wanted]]
    for candidate in candidates:
        if candidate in by_name:
            return by_name[candidate]
    raise unknown_dataset(connection, name)


def unknown_dataset(connection: Connection, name: str) -> MorphoLensError:
    problems = dict(connection.execute("select dataset, problem from datasets order by dataset").fetchall())
    if problems.get(name):
        return MorphoLensError(f"{name} is not loaded: {problems[name]}")
    if name in catalogue():
        return MorphoLensError(f"{name} is not loaded. `morpholens add {name}` loads it.")
    loaded = [dataset for dataset, problem in problems.items() if not problem]
    near = get_close_matches(name, loaded) or (loaded if len(loaded) <= 12 else [])
    advice = f"Did you mean one of {', '.join(near)}?" if near else "`morpholens datasets` lists those that are."
    return MorphoLensError(f"No dataset called {name!r} is loaded. {advice}")
