"""Datasette on the DuckDB file, with the explorer plugged in."""

import copy
import importlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from datasette import Response
from datasette.app import Datasette
from datasette.plugins import pm

from morpholens.errors import MorphoLensError
from morpholens.store.connection import CATALOG
from morpholens.store.schema import metadata
from morpholens.web import plugin
from morpholens.web.adapter.database import DuckDatabase, request_path
from morpholens.web.adapter.patches import patch_datasette
from morpholens.web.adapter.sandbox import WORKERS
from morpholens.web.adapter.worker import SECONDS, Query
from morpholens.web.snapshot import Snapshots

SETTINGS = {
    "sql_time_limit_ms": SECONDS * 1000,
    "facet_time_limit_ms": SECONDS * 1000,
    "num_sql_threads": WORKERS,
    "max_returned_rows": 5000,
    "max_csv_mb": 0,  # Datasette would end a longer file with an error in place of its rows
    "suggest_facets": False,  # a query for every column makes a page ten times slower
    "default_cache_ttl": 0,
    "allow_download": False,
}
LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")


class Explorer(Datasette):
    def __init__(self, path: Path) -> None:
        self.snapshots = Snapshots(path)
        patch_datasette(self.snapshots.current().cursor())
        if not pm.is_registered(plugin):
            pm.register(plugin)
        super().__init__(
            metadata=copy.deepcopy(metadata()),
            settings=SETTINGS,
            template_dir=str(plugin.TEMPLATES),
            static_mounts=[("static", str(plugin.STATIC))],
        )
        self.remove_database("_memory")
        self.database = self.add_database(DuckDatabase(self, self.snapshots), CATALOG)

    async def refresh_schemas(self) -> None:
        """Datasette's private catalogue of tables is for a signed-in root user, and we have none."""

    def app(self) -> Callable:
        inner = super().app()

        async def guarded(scope: dict, receive: Callable, send: Callable) -> None:
            if scope["type"] == "http" and not _is_local(dict(scope["headers"]).get(b"host", b"localhost")):
                # Another site could otherwise point its own name at 127.0.0.1 and read unpublished data.
                return await Response.text("Open MorphoLens as localhost or 127.0.0.1.", status=403).asgi_send(send)
            request_path.set(scope.get("path", ""))
            await inner(scope, receive, send)

        return guarded

    def warm_up(self) -> None:
        """Do now what would otherwise slow the first table, chart and missed search."""
        snapshot = self.snapshots.current()
        with suppress(MorphoLensError, TimeoutError):
            self.database.sandbox.run(snapshot.version, Query("select 1", {}, None), SECONDS)
        for row in snapshot.rows("select dataset from datasets where records > 50000 order by records desc limit 2"):
            for length in range(3, 40, 5):
                snapshot.lexicon(row["dataset"]).nearest("?" * length)
        importlib.import_module("morpholens.web.charts")

    def close(self) -> None:
        self.database.close()
        self.executor.shutdown(cancel_futures=True)


def _is_local(host: bytes) -> bool:
    try:
        return urlsplit(f"//{host.decode('latin-1')}").hostname in LOCAL_NAMES
    except ValueError:
        return False
