"""The authors' table of scores, and the WALS features that they predict the scores from."""

import csv

from morpholens.complexity.settings import Sampling
from morpholens.complexity.treebanks import pinned
from morpholens.sources.catalogue import pinned_group
from morpholens.sources.download import fetch
from morpholens.sources.files import read_lines
from morpholens.store.connection import Connection
from morpholens.store.writing import insert

PUBLISHED = "published"
PAPER_MEASURES = ("ttr", "msp", "ws", "wh", "lh", "is", "mfh", "ia")
# The table's msp_sd and mfh_sd are not those measures' spreads, and ia was measured once.
WITH_SPREAD = ("ttr", "ws", "wh", "lh", "is")
WALS_FEATURES = (
    *("22A", "26A", "27A", "28A", "29A", "30A", "33A", "34A", "37A", "38A", "49A", "51A", "57A", "59A"),
    *("65A", "66A", "67A", "69A", "70A", "73A", "74A", "75A", "78A", "94A", "101A", "102A", "111A", "112A"),
)


def store_published(connection: Connection) -> None:
    (pin,) = pinned_group("complexity-published")
    paper = Sampling()
    corpora, scores = [], []
    for row in csv.DictReader(read_lines(fetch(pin)), delimiter="\t"):
        treebank = pinned()[row["treebank"]]
        corpora.append(
            {
                "corpus": treebank.name,
                "language": treebank.language,
                "language_name": treebank.language_name,
                "wals_code": treebank.wals_code,
                "authors_wals_code": row["WALS_code"],
                "blobs": [pin.blob],
            }
        )
        scores += [
            {
                "corpus": treebank.name,
                "measure": measure,
                "mean": -float(row["-ia"]) if measure == "ia" else float(row[measure]),
                "spread": float(row[f"{measure}_sd"]) if measure in WITH_SPREAD else None,
                "samples": 1 if measure == "ia" else paper.samples,
            }
            for measure in PAPER_MEASURES
        ]
    drawn = {"sample_size": paper.sample_size, "with_replacement": paper.with_replacement}
    insert(connection, "complexity_corpora", corpora, score_set=PUBLISHED, own_corpus=False, **drawn)
    insert(connection, "complexity_scores", scores, score_set=PUBLISHED)


def store_wals(connection: Connection) -> None:
    files = {pin.path: str(fetch(pin)) for pin in pinned_group("wals")}
    connection.execute(
        """
        insert into wals_values
        select Language_ID, ISO639P3code, Parameter_ID, Value::integer
        from read_csv($values, all_varchar = true, sample_size = 100) as stated
        inner join read_csv($languages, all_varchar = true) as languages on Language_ID = languages.ID
        where list_contains($features, Parameter_ID)
        order by all""",
        {
            "values": files["cldf/values.csv"],
            "languages": files["cldf/languages.csv"],
            "features": list(WALS_FEATURES),
        },
    )
