"""Items for a system, from a dataset's records or from a file."""

from pathlib import Path

from morpholens.errors import Report
from morpholens.sources.reader import ReadOptions, read_table
from morpholens.store.connection import Connection
from morpholens.systems.base import Item
from morpholens.text.strings import normal


def read_items(path: Path, options: ReadOptions, report: Report, *, need_form: bool = True) -> list[Item]:
    table = read_table(path, options, need_form=need_form)
    if unread := table.rejected[table.heading_lines :]:
        report(f"{path}: {len(unread)} lines left out, the first being line {unread[0].line}: {unread[0].reason}.")
    return [
        Item(normal(entry.lemma), normal(entry.form), entry.bundle, normal(entry.source_form), entry.source_bundle)
        for entry in table.entries
    ]


def usable_items(connection: Connection, dataset: str, *, pos: str = "", exclude_flagged: bool = False) -> list[Item]:
    """All but the records with anomalous tags, in a fixed order. The part of speech V takes in participles."""
    without_flags = "anti join (from flags where dataset = $dataset) using (file, line)" if exclude_flagged else ""
    query = f"""
        select nfc_normalize(lemma) as lemma, nfc_normalize(form) as form, bundle
        from records
        anti join anomalous_bundles using (dataset, bundle)
        {without_flags}
        where dataset = $dataset and ($pos = '' or pos = $pos or starts_with(pos, $pos || '.'))
        order by all"""
    return [Item(*row) for row in connection.execute(query, {"dataset": dataset, "pos": pos}).fetchall()]
