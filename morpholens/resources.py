"""Where the bundled files, the download cache and the database live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries these files inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent

SQL = _ROOT / "sql"
DATA = _ROOT / "data"
EXPERIMENTS = _ROOT / "experiments"
METADATA = _ROOT / "metadata.yml"

VERSION = "1.0.0"


def database_path(path: str | Path | None = None) -> Path:
    return Path(path or os.environ.get("MORPHOLENS_DB") or "build/morpholens.duckdb").expanduser().resolve()


def cache_folder() -> Path:
    from platformdirs import user_cache_dir

    return Path(os.environ.get("MORPHOLENS_CACHE") or user_cache_dir("morpholens")).expanduser()
