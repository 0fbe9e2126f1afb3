import json

import pytest

from morpholens.errors import MorphoLensError
from morpholens.lexicon.audit import ensure_audited
from morpholens.lexicon.audit.running import audit_dataset, store_audits
from morpholens.store.connection import connect

TYPO = {("kitap", "N;DAT;PL"): "kitaplraga"}


def query(db, text):
    with connect(db) as connection:
        return connection.execute(text).fetchall()


def test_findings_become_flags_once_and_no_record_changes(nouns, add, db):
    add(nouns | TYPO, ("ev", "evler", "N;WHATEVER"))
    before, notes = query(db, "from records order by all"), []
    assert query(db, 'select "check" from flags') == [("anomalous_tag",)]
    for _ in range(2):
        ensure_audited(db, ["mine"], notes.append)
    assert notes == ["Auditing mine"]
    flags = query(db, 'select form, "check", expected from flags order by form')
    assert flags == [("evler", "anomalous_tag", None), ("kitaplraga", "unexpected_form", "kitaplarga")]
    assert query(db, "from records order by all") == before


def test_a_replaced_dataset_is_audited_afresh(nouns, audited):
    assert len(audited(nouns | TYPO)) == 1
    assert audited(nouns) == []


def test_findings_of_a_dataset_that_changed_meanwhile_are_not_stored(nouns, add, db):
    add(nouns | TYPO)
    with connect(db) as connection:
        stale = audit_dataset(connection, "mine")
    add(nouns)
    with pytest.raises(MorphoLensError, match="changed while"):
        store_audits(db, [stale])


def test_it_prints_when_the_database_cannot_be_written(nouns, add, cli, db):
    add(nouns | TYPO)
    db.with_name(f"{db.name}.draft").mkdir()
    result = cli("audit", "mine")
    assert "not stored" in result.stderr
    assert "kitaplarga" in result.stdout
    assert query(db, "from audits") == []


def test_causes_are_ranked_and_can_be_narrowed(nouns, add, cli):
    add(nouns | TYPO, *((lemma, "?", "N;VOC") for lemma in ("kitap", "semet", "balat")))

    def checks(*options):
        return [row["check"] for row in json.loads(cli("audit", "mine", "--format", "json", *options).stdout)]

    assert checks() == ["placeholder"] * 3 + ["unexpected_form"]
    assert checks("--limit", 1) == ["placeholder", "unexpected_form"]
    assert checks("--check", "unexpected_form") == ["unexpected_form"]
    table = cli("audit", "mine", "--limit", 2).stdout
    assert table.index("one letter off") < table.index("2 of 3 findings") < table.index("kitaplraga")


def test_an_unknown_dataset_is_named(db, cli):
    assert "nowhere" in cli("audit", "nowhere", fails=True).stderr


def test_romanian_merged_number_ranks_first(real_db):
    with connect(real_db) as connection:
        findings = audit_dataset(connection, "ron").findings
    top = sorted(findings, key=lambda finding: -finding["records"] * finding["strength"])[:4]
    assert {finding["cause"] for finding in top} == {"Number seems merged in cells of N"}
    assert sum(finding["check"] == "merged_cell" for finding in findings) == 4


def test_the_danish_lines_that_upstream_repaired(mirror, db, cli):
    cli("add", "dan-before-fix", "dan-after-fix")
    repaired = query(
        db,
        """select line from records anti join (from records where dataset = 'dan-after-fix') using (lemma, form, bundle)
        where dataset = 'dan-before-fix'""",
    )
    flagged = {(row["line"],) for row in json.loads(cli("audit", "dan-before-fix", "--format", "json").stdout)}
    assert len(repaired) == 100
    assert len(flagged.intersection(repaired)) >= 80
    assert len(flagged) <= 0.03 * 25_503
