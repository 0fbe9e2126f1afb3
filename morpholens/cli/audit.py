"""audit."""

from itertools import groupby
from pathlib import Path

import click

from morpholens.cli.common import Command, db_option, format_option, note
from morpholens.cli.output import print_result, print_rows
from morpholens.errors import MorphoLensError
from morpholens.lexicon.names import loaded_dataset
from morpholens.store.connection import Connection, connect, rows

CHECKS = (
    *("merged_cell", "conflicting_tags", "missing_pos", "misspelt_tag", "anomalous_tag"),
    *("placeholder", "debris", "glued_forms", "mixed_script", "look_alike", "unexpected_form"),
)
TABLE_LIMIT = 10

_CAUSES = """
    select dataset, rank, "check", cause, records, findings from audit_summary
    where list_contains($datasets, dataset) and list_contains($checks, "check")
    order by list_position($datasets, dataset), rank
"""
_FINDINGS = f"""
    select dataset, file, line, lemma, form, bundle, "check", expected, evidence, strength, found.records, rank, cause
    from audit_findings as found inner join ({_CAUSES}) using (dataset, "check", cause)
    qualify coalesce(row_number() over (partition by dataset, rank order by strength desc, file, line) <= $limit, true)
    order by list_position($datasets, dataset), rank, strength desc, file, line
"""


@click.command(cls=Command)
@click.argument("names", nargs=-1, required=True, metavar="DATASET...")
@click.option("--check", "checks", multiple=True, type=click.Choice(CHECKS), help="Print only this check's findings.")
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    help=f"Findings to print for each cause; 0 for all. Default: {TABLE_LIMIT} in a table, and otherwise all.",
)
@format_option
@db_option
def audit(names: tuple[str, ...], checks: tuple[str, ...], limit: int | None, style: str, db: Path) -> None:
    """Find likely errors in datasets, ranked and grouped by cause. No record is changed."""
    from morpholens.lexicon.audit.running import missing_audits, overlay_audits, store_audits

    if limit is None and style == "table":
        limit = TABLE_LIMIT
    with connect(db) as connection:
        datasets = list(dict.fromkeys(loaded_dataset(connection, name)["dataset"] for name in names))
        audits = missing_audits(connection, datasets, note)
        try:
            store_audits(db, audits)
        except MorphoLensError as error:
            note(f"The findings are printed, but not stored. {error}")
        overlay_audits(connection, audits)
        chosen = {"datasets": datasets, "checks": list(checks or CHECKS)}
        if style == "table":
            for dataset in datasets:
                _print_report(connection, dataset, chosen | {"datasets": [dataset]}, limit or None)
        else:
            print_result(connection.execute(_FINDINGS, chosen | {"limit": limit or None}), style)


def _print_report(connection: Connection, dataset: str, chosen: dict[str, list[str]], limit: int | None) -> None:
    (totals,) = rows(connection, "from audits where dataset = ?", [dataset])
    print(
        f"{dataset}: {totals['flagged']:,} of {totals['records']:,} records flagged. "
        f"{totals['forms_judged']:,} forms had enough others in their cell to be judged.\n"
    )
    causes = {cause["rank"]: cause for cause in rows(connection, _CAUSES, chosen)}
    if not causes:
        print("No findings.\n")
        return
    print_rows(causes.values(), "table", ["rank", "check", "records", "cause"])
    several_files = len(rows(connection, "from dataset_files where dataset = ?", [dataset])) > 1
    columns = ["file"] * several_files + ["line", "lemma", "form", "bundle", "check", "expected", "evidence"]
    for rank, group in groupby(rows(connection, _FINDINGS, chosen | {"limit": limit}), lambda row: row["rank"]):
        shown, total = list(group), causes[rank]["findings"]
        rest = f" ({len(shown):,} of {total:,} findings; --limit 0 prints all)" if len(shown) < total else ""
        cause = "".join(filter(str.isprintable, causes[rank]["cause"]))  # it may quote a tag from the user's file
        print(f"\n{rank}. {cause}{rest}")
        print_rows(shown, "table", columns)
    print()
