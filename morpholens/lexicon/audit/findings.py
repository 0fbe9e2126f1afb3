"""What the checks read, and what they report."""

from typing import NamedTuple


class Record(NamedTuple):
    file: str
    line: int
    lemma: str
    form: str
    bundle: str
    pos: str | None
    cell: str


class Doubt(NamedTuple):
    """`cause` is worded the same for all the findings that belong together; `evidence` is about this one."""

    check: str
    cause: str
    evidence: str
    expected: str | None = None
    strength: float = 1.0


class Finding(NamedTuple):
    """A doubt about one record, or about several `records` at once, of which this one is an example."""

    record: Record
    doubt: Doubt
    records: int = 1


def is_habit(count: int, records: int) -> bool:
    """Whether something unusual is on enough records to be how this dataset is written."""
    return count >= max(3, records / 50)
