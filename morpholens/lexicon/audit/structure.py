"""Faults of cells and bundles. SQL views find them; this module words them and works out the likely tag."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from rapidfuzz.distance import OSA

from morpholens.lexicon.audit.findings import Doubt, Finding, Record
from morpholens.store.connection import Connection, Row, rows
from morpholens.text import bundles

# A common unlisted tag is usually someone's convention. Only a long one is near a listed tag by more than chance.
SHORTEST_MISSPELT_CONVENTION = 6


def merged_cells(connection: Connection, dataset: str, records: Sequence[Record]) -> Iterator[Finding]:
    merged = rows(connection, "from audit_merged_cells where dataset = ? order by cell", [dataset])
    slots: dict[str, dict[str, list[Record]]] = {row["cell"]: defaultdict(list) for row in merged}
    for record in records:
        if record.cell in slots:
            slots[record.cell][record.lemma].append(record)
    for row in merged:
        crowded = [slot for slot in slots[row["cell"]].values() if len({record.form for record in slot}) > 1]
        example = min(crowded, key=lambda slot: (len(slot), slot[0].file, slot[0].line))
        missing = ";".join(
            row["missing"] if feature == row["feature"] else feature for feature in bundles.features(example[0].bundle)
        )
        forms = ", ".join(record.form for record in example[:4])
        doubt = Doubt(
            "merged_cell",
            f"{row['dimension']} seems merged in cells of {row['pos']}",
            f"{row['crowded_lemmas']:,} of {row['lemmas']:,} lemmas have several forms here ({forms}), "
            f"and the cell {missing} does not exist",
            missing,
            row["crowded_lemmas"] / row["lemmas"],
        )
        yield Finding(example[0], doubt, sum(map(len, crowded)))


def faulty_bundles(connection: Connection, dataset: str, records: Sequence[Record]) -> Iterator[Finding]:
    listed = rows(connection, "from bundles where dataset = ? order by records desc, bundle", [dataset])
    doubts = defaultdict(list)
    for bundle, doubt in (*_doubtful_tags(connection, dataset, listed), *_conflicts(connection, dataset, listed)):
        doubts[bundle].append(doubt)
    for bundle, doubt in _missing_parts_of_speech(listed, records):
        # A misspelt part of speech is one fault, not two.
        if not any(other.expected and bundles.part_of_speech(other.expected) for other in doubts[bundle]):
            doubts[bundle].append(doubt)
    return (Finding(record, doubt) for record in records for doubt in doubts.get(record.bundle, ()))


def _conflicts(connection: Connection, dataset: str, listed: list[Row]) -> Iterator[tuple[str, Doubt]]:
    query = """
        select bundle, dimension, conflicts.tags from audit_conflicting_tags as conflicts
        inner join bundles using (dataset, cell) where dataset = ? order by all
    """
    for bundle, dimension, tags in connection.execute(query, [dataset]).fetchall():
        cause = f"two values of {dimension} in one bundle"
        yield bundle, Doubt("conflicting_tags", cause, f"{' and '.join(tags)} exclude each other", strength=0.9)


def _missing_parts_of_speech(listed: list[Row], records: Sequence[Record]) -> Iterator[tuple[str, Doubt]]:
    lacking = [row for row in listed if row["pos"] is None]
    if not lacking:
        return
    cells = {row["cell"] for row in listed}
    used = sorted({row["pos"] for row in listed} - {None})
    for row in lacking:
        completed = [f"{pos};{row['bundle']}" for pos in used]
        fitting = [bundle for bundle in completed if bundles.cell(bundle) in cells]
        evidence = "no tag is a part of speech" + (f"; other records have {' or '.join(fitting)}" if fitting else "")
        expected = fitting[0] if len(fitting) == 1 else None
        yield row["bundle"], Doubt("missing_pos", "the bundle has no part of speech", evidence, expected)


def _doubtful_tags(connection: Connection, dataset: str, listed: list[Row]) -> Iterator[tuple[str, Doubt]]:
    tags = {row["tag"]: row for row in rows(connection, "from tag_validity where dataset = ?", [dataset])}
    schema = {tag for (tag,) in connection.execute("select tag from glossary where in_schema").fetchall()}
    # Tags that the glossary explains, such as LOC, are spelt as their authors meant.
    suspects = {
        tag
        for tag, row in tags.items()
        if row["status"] == "anomaly" or (row["dimension"] is None and len(tag) >= SHORTEST_MISSPELT_CONVENTION)
    }
    uses = dict.fromkeys(schema, 0) | {tag: row["records"] for tag, row in tags.items() if row["status"] != "anomaly"}
    cells = {row["cell"] for row in listed}
    near = {tag: _near_tags(tag, uses if tags[tag]["status"] == "anomaly" else schema) for tag in suspects}
    for row in listed:
        for tag in filter(suspects.__contains__, row["tags"]):
            anomaly = tags[tag]["status"] == "anomaly"
            repairs = {other: _with_tag(row["bundle"], tag, other) for other in near[tag]}
            # The likeliest repair gives a cell that exists, or else a tag that the dataset uses.
            merit = {other: (bundles.cell(repairs[other]) in cells, uses.get(other, 0)) for other in repairs}
            likely = max(merit, key=merit.__getitem__, default=None)
            evidence = f"{tag} is not a UniMorph tag, and is on {tags[tag]['records']:,} of the records"
            if likely and (
                merit[likely][0]
                or len(tag) >= SHORTEST_MISSPELT_CONVENTION
                or (len(tag) > 3
                and merit[likely][1])
                or ":" in tag
            ):
                evidence += f"; {likely} is on {uses[likely]:,}" if uses.get(likely) else ""
                cause = f"{tag} seems to be a misspelling of {likely}"
                yield row["bundle"], Doubt("misspelt_tag", cause, evidence, repairs[likely], 0.9 if anomaly else 0.5)
            elif anomaly:
                yield row["bundle"], Doubt("anomalous_tag", "a rare tag that is not in UniMorph", evidence, None, 0.5)


def _near_tags(tag: str, known: Collection[str]) -> list[str]:
    parts = re.split(r"[:.|_-]", tag)
    if len(parts) > 1 and all(part in known for part in parts):
        return [";".join(parts)]
    if tag in known:
        known = [other for other in known if other != tag]
    limit = 2 if len(tag) >= SHORTEST_MISSPELT_CONVENTION else 1
    distances = {other: OSA.distance(tag, other) for other in sorted(known)}
    return [other for other, distance in distances.items() if distance == min(*distances.values(), limit)]


def _with_tag(bundle: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![^;,(/+]){re.escape(old)}(?![^;,()/+])", lambda _: new, bundles.tidy(bundle))
