"""Finding a dataset's clauses by their features, those of their arguments included."""

from collections.abc import Iterator
from typing import NamedTuple

from morpholens.store.connection import Connection
from morpholens.text import bundles

# The tags rule out most records before any bundle is parsed. A sample's lines are in no order, so it is sorted.
_CANDIDATES = """
    select lemma, form, bundle, file, line
    from records
    inner join datasets using (dataset)
    where dataset = $dataset
        and bundle in (select bundle from bundles where dataset = $dataset and list_has_all(tags, $tags::varchar[]))
        and ($lemma::varchar is null or nfc_normalize(lemma) = nfc_normalize($lemma))
    order by lemma, if(kind = 'generated', line, 0), regexp_replace(bundle, ';(NEG|Q)\\b', '', 'g'), bundle, line"""


class Found(NamedTuple):
    lemma: str
    form: str
    bundle: str
    file: str
    line: int


def find_clauses(connection: Connection, dataset: str, features: str, lemma: str | None = None) -> Iterator[Found]:
    result = connection.execute(
        _CANDIDATES, {"dataset": dataset, "tags": list(bundles.atoms(features)), "lemma": lemma}
    )
    for batch in iter(lambda: result.fetchmany(2_000), []):
        yield from (found for found in map(Found._make, batch) if bundles.has_features(found.bundle, features))
