"""A dataset's records as items for a system to learn from."""

from morpholens.store.connection import Connection
from morpholens.systems.base import Item


def usable_items(connection: Connection, dataset: str, *, pos: str = "", exclude_flagged: bool = False) -> list[Item]:
    """All but the records with anomalous tags, in a fixed order. The part of speech V takes in participles."""
    without_flags = "anti join flags using (dataset, file, line)" if exclude_flagged else ""
    query = f"""
        select nfc_normalize(lemma) as lemma, nfc_normalize(form) as form, bundle
        from records
        anti join anomalous_bundles using (dataset, bundle)
        {without_flags}
        where dataset = $dataset and ($pos = '' or pos = $pos or starts_with(pos, $pos || '.'))
        order by all"""
    return [Item(*row) for row in connection.execute(query, {"dataset": dataset, "pos": pos}).fetchall()]
