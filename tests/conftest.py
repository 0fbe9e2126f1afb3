import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from morpholens.cli.main import main
from morpholens.lexicon import manage

MIRROR = Path(os.environ.get("MORPHOLENS_MIRROR") or Path(__file__).parents[2] / "shared" / "mirror").resolve()

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_network(tmp_path_factory):
    """Every test gets an empty cache and a mirror folder, so none reaches GitHub or the user's own files."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MORPHOLENS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("MORPHOLENS_MIRROR", str(MIRROR))
        patch.setenv("MORPHOLENS_DB", str(tmp_path_factory.mktemp("unused") / "morpholens.duckdb"))
        yield


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR.is_dir():
        pytest.skip("needs real data: set MORPHOLENS_MIRROR to a folder of the pinned files")
    return MIRROR


@pytest.fixture(scope="session")
def real_db(mirror, no_network, tmp_path_factory):
    """The default datasets, shared between tests: read it only."""
    path = tmp_path_factory.mktemp("real") / "morpholens.duckdb"
    manage.build(path, print)
    return path


@pytest.fixture(scope="session")
def reference_db(no_network, tmp_path_factory):
    """What `build` makes with no network and no mirror, shared between tests: read it only."""
    folder = tmp_path_factory.mktemp("reference")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MORPHOLENS_MIRROR", str(folder))
        patch.setenv("MORPHOLENS_CACHE", str(folder))
        manage.build(folder / "morpholens.duckdb", print)
    return folder / "morpholens.duckdb"


@pytest.fixture
def db(reference_db, tmp_path, monkeypatch):
    """A copy of `reference_db` to change. It is the default database for the test."""
    path = tmp_path / "morpholens.duckdb"
    shutil.copy(reference_db, path)
    monkeypatch.setenv("MORPHOLENS_DB", str(path))
    return path


@pytest.fixture
def cli():
    """Run `morpholens ARGUMENTS...` and check that it succeeds, or with `fails=True` that it fails cleanly."""

    def invoke(*arguments, fails=False, command=main, **options):
        result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False, **options)
        assert (result.exit_code != 0) == fails, result.output
        return result

    return invoke
