"""Faults of cells and bundles. SQL views find them; this module words them and works out the likely tag."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from string import digits

from rapidfuzz.distance import OSA

from morpholens.lexicon.audit.findings import Doubt, Finding, Record
from morpholens.store.connection import Connection, Row, rows
from morpholens.text import bundles
from morpholens.text.bundles import Feature

# A common unlisted tag is usually someone's convention. Only a long one is near a listed tag by more than chance.
LONG_TAG = 6
# This many unlisted tags that begin alike are a scheme of their own.
FAMILY = 3


def merged_cells(connection: Connection, dataset: str, records: Sequence[Record]) -> Iterator[Finding]:
    merged = rows(connection, "from audit_merged_cells where dataset = ? order by cell", [dataset])
    slots: dict[str, dict[str, list[Record]]] = {row["cell"]: defaultdict(list) for row in merged}
    for record in records:
        if record.cell in slots:
            slots[record.cell][record.lemma].append(record)
    for row in merged:
        crowded = [slot for slot in slots[row["cell"]].values() if len({record.form for record in slot}) > 1]
        example = min(crowded, key=lambda slot: (len(slot), slot[0].file, slot[0].line))
        missing = _with_feature(example[0].bundle, row["feature"], row["missing"])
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
    for bundle, doubt in (*_doubtful_tags(connection, dataset, listed), *_conflicts(connection, dataset)):
        doubts[bundle].append(doubt)
    for bundle, doubt in _missing_parts_of_speech(listed):
        # A misspelt part of speech is one fault, not two.
        if not any(other.expected and bundles.part_of_speech(other.expected) for other in doubts[bundle]):
            doubts[bundle].append(doubt)
    return (Finding(record, doubt) for record in records for doubt in doubts.get(record.bundle, ()))


def _conflicts(connection: Connection, dataset: str) -> Iterator[tuple[str, Doubt]]:
    query = """
        select bundle, dimension, conflicts.tags from audit_conflicting_tags as conflicts
        inner join bundles using (dataset, cell) where dataset = ? order by all
    """
    for bundle, dimension, tags in connection.execute(query, [dataset]).fetchall():
        cause = f"two values of {dimension} in one bundle"
        yield bundle, Doubt("conflicting_tags", cause, f"{' and '.join(tags)} exclude each other", strength=0.9)


def _missing_parts_of_speech(listed: list[Row]) -> Iterator[tuple[str, Doubt]]:
    lacking = [row for row in listed if row["pos"] is None]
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
    uses = Counter({tag: row["records"] for tag, row in tags.items()})
    cells = {row["cell"] for row in listed}
    near = {tag: _near_tags(row, schema, uses) for tag, row in tags.items() if row["status"] != "schema"}
    for row in listed:
        for tag in filter(near.__contains__, row["tags"]):
            anomaly = tags[tag]["status"] == "anomaly"
            evidence = f"{tag} is not a UniMorph tag, and is on {uses[tag]:,} of the records"
            if likely := _likeliest(tag, near[tag], row, cells, uses):
                evidence += f"; {likely} is on {uses[likely]:,}" if uses[likely] else ""
                cause = f"{tag} seems to be a misspelling of {likely}"
                repaired = _with_tag(row["bundle"], tag, likely)
                yield row["bundle"], Doubt("misspelt_tag", cause, evidence, repaired, 0.9 if anomaly else 0.5)
            elif anomaly:
                yield row["bundle"], Doubt("anomalous_tag", "a rare tag that is not in UniMorph", evidence, None, 0.5)


def _near_tags(unlisted: Row, schema: set[str], uses: Counter[str]) -> list[str]:
    """What an unlisted tag may be a slip for."""
    tag = unlisted["tag"]
    parts = re.split(r"[:|]", tag)
    if len(parts) > 1 and schema.issuperset(parts):
        return [";".join(parts)]
    much_commoner = {other for other in uses if uses[other] >= 10 * uses[tag]}
    family = [other for other in uses.keys() - schema if other[:4] == tag[:4]]
    if unlisted["status"] == "anomaly":
        known, limit = schema | much_commoner, 2 if len(tag) >= LONG_TAG else min(len(tag) - 1, 1)
    elif unlisted["dimension"] is None and len(tag) >= LONG_TAG and len(family) < FAMILY:
        known, limit = schema, 1
    else:
        return []
    # LGSPEC12 is one more of a series, not a slip for LGSPEC1.
    series = tag.rstrip(digits)
    distances = {
        other: OSA.distance(tag, other) for other in sorted(known) if other.rstrip(digits) != series or series == tag
    }
    least = min([*distances.values(), limit])
    return [other for other, distance in distances.items() if distance == least]


def _likeliest(tag: str, near: list[str], bundle: Row, cells: set[str], uses: Counter[str]) -> str | None:
    # One argument is not marked twice: beside ARGER3S, a slip is not for ARGER1P.
    taken = tuple(other[:5] for other in bundle["tags"] if other.startswith("ARG") and other != tag)
    near = [other for other in near if not other.startswith(taken)]
    fitting = [other for other in near if bundles.cell(_with_tag(bundle["bundle"], tag, other)) in cells]
    # A short tag is near many others by chance, so its repair must give a cell that exists.
    plausible = [other for other in near if len(tag) >= LONG_TAG or (len(tag) > 3 and uses[other]) or ";" in other]
    return max(fitting or plausible, key=uses.__getitem__, default=None)


def _with_feature(bundle: str, old: str, new: str) -> str:
    """Respell one flattened feature, such as NOM(SG), and keep the layers."""
    (old_feature,), (new_feature,) = bundles.parse(old), bundles.parse(new)
    return ";".join(map(str, _swapped(bundles.parse(bundle), old_feature, new_feature)))


def _swapped(features: Sequence[Feature], old: Feature, new: Feature) -> tuple[Feature, ...]:
    if not old.inner:
        return tuple(new if feature == old else feature for feature in features)
    return tuple(
        Feature(old.tag, _swapped(feature.inner, old.inner[0], new.inner[0])) if feature.tag == old.tag else feature
        for feature in features
    )


def _with_tag(bundle: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![^;,(/+]){re.escape(old)}(?![^;,()/+])", lambda _: new, bundles.tidy(bundle))
