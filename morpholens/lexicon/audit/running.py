"""Running every check on a dataset, and storing the findings."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.lexicon.audit.findings import Finding, Record
from morpholens.lexicon.audit.structure import faulty_bundles, merged_cells
from morpholens.lexicon.names import loaded_dataset
from morpholens.resources import VERSION
from morpholens.store.connection import Connection, Row, connect
from morpholens.store.writing import insert, write


class Audit(NamedTuple):
    """A row of `audits`, its rows of `audit_findings`, and a checksum of the records that were read."""

    totals: Row
    findings: list[Row]
    checksum: int


def audit_dataset(connection: Connection, dataset: str) -> Audit:
    query = f"select {', '.join(Record._fields)} from records where dataset = ? order by file, line"
    records = list(map(Record._make, connection.execute(query, [dataset]).fetchall()))
    findings = list(faulty_bundles(connection, dataset, records))
    judged = 0
    flagged = len({finding.record for finding in findings})
    findings += merged_cells(connection, dataset, records)
    totals = {"dataset": dataset, "records": len(records), "forms_judged": judged, "flagged": flagged}
    return Audit(totals, [_row(dataset, finding) for finding in findings], _checksum(connection, dataset))


def store_audits(database: Path, audits: Sequence[Audit]) -> None:
    with write(database) as connection:
        for audit in audits:
            dataset = audit.totals["dataset"]
            if _checksum(connection, dataset) != audit.checksum:
                raise MorphoLensError(f"{dataset} changed while it was being audited. Run the audit again.")
            for table in ("audits", "audit_findings"):
                connection.execute(f"delete from {table} where dataset = ?", [dataset])
            insert(connection, "audits", [audit.totals], version=VERSION)
            insert(connection, "audit_findings", audit.findings)


def ensure_audited(database: Path, datasets: Sequence[str], report: Callable[[str], None]) -> None:
    """Audit and store those datasets that this version has not audited. Only the storing takes the write lock."""
    audits = []
    with connect(database) as connection:
        done = connection.execute("select dataset from audits where version = ?", [VERSION]).fetchall()
        for dataset in dict.fromkeys(loaded_dataset(connection, name)["dataset"] for name in datasets):
            if (dataset,) not in done:
                report(f"Auditing {dataset}")
                audits.append(audit_dataset(connection, dataset))
    if audits:
        store_audits(database, audits)


def _row(dataset: str, finding: Finding) -> Row:
    file, line, lemma, form, bundle, *_ = finding.record
    where = {"dataset": dataset, "file": file, "line": line, "lemma": lemma, "form": form, "bundle": bundle}
    return where | finding.doubt._asdict() | {"strength": round(finding.doubt.strength, 3), "records": finding.records}


def _checksum(connection: Connection, dataset: str) -> int:
    query = "select sum(hash(file, line, lemma, form, bundle)) from records where dataset = ?"
    return connection.execute(query, [dataset]).fetchall()[0][0]
