"""/datasets: where each dataset comes from, how complete it is, and what is doubtful in it."""

from functools import partial
from typing import Any

from morpholens.lexicon.grid import strongest_cells
from morpholens.web import plots
from morpholens.web.names import loaded_datasets, open_lexicon
from morpholens.web.visit import Visit

CELLS_DRAWN = 36
# $dataset is null on the page about all of them. Written with coalesce, the filter would read every dataset.
TABLES = {
    "provenance": """
        select dataset, language_name as language, kind, records, lemmas, cells, licence, repository, "commit", upstream
        from datasets where status = 'loaded' and ($dataset is null or dataset = $dataset) order by dataset""",
    "lines": """
        select dataset, lines, records, duplicates, blank_lines, rejected
        from datasets where status = 'loaded' and ($dataset is null or dataset = $dataset) order by dataset""",
    "fullness": """
        select dataset, pos, records, lemmas, cells, median_cells, full_paradigms, filled_percent
        from paradigm_fullness where ($dataset is null or dataset = $dataset)
        qualify $dataset is not null or row_number() over (partition by dataset order by records desc, pos) <= 2
        order by dataset, records desc, pos""",
    "tags": """
        select dataset,
            count(*) filter (status = 'schema') as in_schema,
            list(counted order by records desc, tag) filter (status = 'convention') as conventions,
            list(counted order by records desc, tag) filter (status = 'anomaly') as anomalies
        from (select *, format('{} ({:,})', tag, records) as counted from tag_validity)
        where ($dataset is null or dataset = $dataset) group by dataset order by dataset""",
    "rejected": """
        from rejected_lines where ($dataset is null or dataset = $dataset) order by dataset, file, line""",
    "audit": """
        select dataset, rank, "check", cause, records, lemma, form, bundle, evidence, expected
        from audit_summary where ($dataset is null or dataset = $dataset) and ($dataset is not null or rank <= 3)
        order by dataset, rank""",
    "romanian": """
        select dataset, dimension, cue, expected, count(*) as records, count(*) filter (conflict) as conflicts,
            100 * conflicts / count(*) as percent,
            arg_min(form, (abs(length(form) - 8), file, line)) filter (conflict) as example,
            arg_min(bundle, (abs(length(form) - 8), file, line)) filter (conflict) as stored_as
        from romanian_audit where ($dataset is null or dataset = $dataset)
        group by all order by dataset, dimension desc, conflicts desc, cue""",
}


def page(visit: Visit) -> dict[str, Any]:
    datasets = loaded_datasets(visit)
    name = open_lexicon(visit, visit.arg("dataset")).name if visit.arg("dataset") else None
    context: dict[str, Any] = {"datasets": datasets, "dataset": datasets.get(name or "")}
    context |= {table: visit.table(table, query, dataset=name) for table, query in TABLES.items()}
    context["audits"] = visit.rows(
        "from audits where ($dataset is null or dataset = $dataset) order by 1", dataset=name
    )
    if name is None:
        return context | {"missing": visit.rows("from datasets where status = 'missing' order by dataset")}
    classes = [row["pos"] for row in visit.tables["fullness"].rows if row["pos"]]
    files = visit.rows("from dataset_files where dataset = $dataset order by file", dataset=name)
    return context | {"files": files, "classes": classes} | _syncretism(visit, name, visit.choice("pos", classes))


def _syncretism(visit: Visit, dataset: str, pos: str | None) -> dict[str, Any]:
    pairs = visit.table(
        "syncretism",
        """
        select cell, other_cell, syncretic_lemmas, lemmas, syncretic_percent from cell_syncretism
        where dataset = $dataset and pos is not distinct from $pos order by syncretic_lemmas desc, cell, other_cell""",
        dataset=dataset,
        pos=pos,
    )
    cells = strongest_cells(
        {(row["cell"], row["other_cell"]): row["syncretic_lemmas"] for row in pairs.rows}, CELLS_DRAWN
    )
    side = 0.17 * max(len(cells), 12) + 0.05 * max(map(len, cells), default=0)
    description = "How often each pair of cells has the same form"
    chart = visit.chart(
        "syncretism", pairs, partial(plots.cell_matrix, cells=cells), description, (side + 1.6, side + 0.6)
    )
    return {"pos": pos, "matrix": chart if cells else None, "cells_drawn": len(cells)}
