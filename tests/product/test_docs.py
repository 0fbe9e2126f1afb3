"""The manual's examples run, and it leaves no command out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import morpholens
from morpholens.cli import main, run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNABLE = [ROOT / "docs" / name for name in ("tutorial.md", "architecture.md")]


def blocks(language, pages):
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


def commands(group=main.main, prefix="morpholens"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield f"{prefix} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")


def test_the_tutorial_runs(real_db, tmp_path):
    environment = os.environ | {
        "MORPHOLENS_DB": str(shutil.copy(real_db, tmp_path / "tutorial.duckdb")),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    scripts = [["bash", "-ec", block] for block in blocks("sh", RUNNABLE)]
    scripts += [[sys.executable, "-c", block] for block in blocks("python", RUNNABLE)]
    assert len(scripts) > 4
    for script in scripts:
        finished = subprocess.run(script, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert finished.returncode == 0 and finished.stdout, f"{script[-1]}\n{finished.stderr}"


def test_every_query_runs_and_the_cookbooks_find_something(real_db, tmp_path, cli):
    db = shutil.copy(real_db, tmp_path / "cookbook.duckdb")
    cli("rules", "--dataset", "urd", "--size", 500, "--split", "lemma-disjoint", "--db", db, command=run.main)
    connection = morpholens.connect(db)
    for page in PAGES:
        for query in blocks("sql", [page]):
            assert connection.execute(query).fetchall() or page.name != "sql.md", query


@pytest.mark.parametrize(("name", "command"), [*commands(), ("morpholens-run", run.main)])
def test_every_command_and_option_has_help_and_the_command_is_in_the_manual(name, command):
    assert command.help
    assert all(option.help for option in command.params if isinstance(option, click.Option))
    manual = "".join(page.read_text() for page in PAGES)
    assert name in manual or re.search(f"`{name.split()[-1]}[ `]", manual)


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    assert all(f"docs/{page.name}" in PAGES[0].read_text() for page in PAGES[1:])
