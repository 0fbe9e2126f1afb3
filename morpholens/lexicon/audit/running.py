"""Running every check on a dataset, and storing the findings."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from morpholens.errors import MorphoLensError, Report
from morpholens.lexicon.audit.debris import debris
from morpholens.lexicon.audit.findings import Finding, Record
from morpholens.lexicon.audit.forms import unexpected_forms
from morpholens.lexicon.audit.glue import glued_forms
from morpholens.lexicon.audit.scripts import foreign_letters, habitual_look_alikes
from morpholens.lexicon.audit.structure import faulty_bundles, merged_cells
from morpholens.lexicon.collector import collector_paused
from morpholens.lexicon.names import loaded_dataset
from morpholens.resources import VERSION
from morpholens.store.connection import Connection, Row, connect
from morpholens.store.writing import insert, write

_TABLES = ("audits", "audit_findings")


class Audit(NamedTuple):
    """A row of `audits`, its rows of `audit_findings`, and a checksum of the records that were read."""

    totals: Row
    findings: list[Row]
    checksum: int


def read_records(connection: Connection, dataset: str) -> list[Record]:
    query = f"select {', '.join(Record._fields)} from records where dataset = ? order by file, line"
    return list(map(Record._make, connection.execute(query, [dataset]).fetchall()))


def audit_dataset(connection: Connection, dataset: str) -> Audit:
    records = read_records(connection, dataset)
    findings, judged = doubtful_words(records)
    findings += faulty_bundles(connection, dataset, records)
    flagged = len({finding.record for finding in findings})
    findings += [*merged_cells(connection, dataset, records), *habitual_look_alikes(records)]
    totals = {"dataset": dataset, "records": len(records), "forms_judged": judged, "flagged": flagged}
    return Audit(totals, [_row(dataset, finding) for finding in findings], _checksum(connection, dataset))


@collector_paused()
def doubtful_words(records: Sequence[Record]) -> tuple[list[Finding], int]:
    """One finding for each doubted record, the most specific that there is; and how many forms could be judged."""
    unexpected, judged = unexpected_forms(records)
    predicted = {finding.record: finding.doubt for finding in unexpected}
    specific = (*glued_forms(records), *foreign_letters(records), *debris(records))
    doubts = predicted | {record: doubt for record, doubt, _ in specific}
    return [
        Finding(record, doubt._replace(expected=doubt.expected or predicted.get(record, doubt).expected))
        for record, doubt in doubts.items()
    ], judged


def store_audits(database: Path, audits: Sequence[Audit]) -> None:
    if not audits:
        return
    with write(database) as connection:
        for audit in audits:
            dataset = audit.totals["dataset"]
            if _checksum(connection, dataset) != audit.checksum:
                raise MorphoLensError(f"{dataset} changed while it was being audited. Run the audit again.")
            _put(connection, audit)


def overlay_audits(connection: Connection, audits: Sequence[Audit]) -> None:
    """Let one read-only connection, and its views, see these audits as if they were stored."""
    for table in _TABLES:
        connection.execute(f"create temporary table {table} as from {table}")
    for audit in audits:
        _put(connection, audit)


def missing_audits(connection: Connection, datasets: Sequence[str], report: Report) -> list[Audit]:
    """Audit those of the datasets that this version has stored no audit of."""
    done = connection.execute("select dataset from audits where version = ?", [VERSION]).fetchall()
    audits = []
    for dataset in dict.fromkeys(loaded_dataset(connection, name)["dataset"] for name in datasets):
        if (dataset,) not in done:
            report(f"Auditing {dataset}")
            audits.append(audit_dataset(connection, dataset))
    return audits


def ensure_audited(database: Path, datasets: Sequence[str], report: Report) -> None:
    """Afterwards `flags` holds the findings of these datasets. Only the storing takes the write lock."""
    with connect(database) as connection:
        audits = missing_audits(connection, datasets, report)
    store_audits(database, audits)


def _put(connection: Connection, audit: Audit) -> None:
    for table in _TABLES:
        connection.execute(f"delete from {table} where dataset = ?", [audit.totals["dataset"]])
    insert(connection, "audits", [audit.totals], version=VERSION)
    insert(connection, "audit_findings", audit.findings)


def _row(dataset: str, finding: Finding) -> Row:
    file, line, lemma, form, bundle, *_ = finding.record
    where = {"dataset": dataset, "file": file, "line": line, "lemma": lemma, "form": form, "bundle": bundle}
    return where | finding.doubt._asdict() | {"strength": round(finding.doubt.strength, 3), "records": finding.records}


def _checksum(connection: Connection, dataset: str) -> int:
    query = "select sum(hash(file, line, lemma, form, bundle)) from records where dataset = ?"
    return connection.execute(query, [dataset]).fetchall()[0][0]
