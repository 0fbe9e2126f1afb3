"""The explorer as a Datasette plugin: its routes, and the pages for whatever goes wrong."""

import asyncio
import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from datasette import Response, hookimpl
from datasette.database import QueryInterrupted
from datasette.utils.asgi import Base400, Request
from datasette.views.base import DatasetteError
from jinja2 import Environment, FileSystemLoader

from morpholens.errors import MorphoLensError
from morpholens.experiment.findings import signed
from morpholens.lexicon.glosses import glosses, in_words
from morpholens.lexicon.grid import short_name
from morpholens.resources import VERSION
from morpholens.web import formatting
from morpholens.web.downloads import download
from morpholens.web.snapshot import Snapshots
from morpholens.web.visit import NotFound, Visit, link, sql_link

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"
NAVIGATION = ("explore", "compare", "datasets", "experiments", "complexity", "clauses", "about")
PAGES = {"/": "home"} | {f"/{name}": name for name in (*NAVIGATION, "paradigm", "errors")}
_GLOBALS = {"navigation": NAVIGATION, "version": VERSION, "link": link, "sql_link": sql_link}
# Our pages need no script, so none that slipped into one could run.
_HEADERS = {"content-security-policy": "default-src 'self'; script-src 'none'; style-src 'self' 'unsafe-inline'"}

# Datasette's own environment is asynchronous, which renders a large paradigm several times more slowly.
_templates = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True)
_templates.globals |= _GLOBALS | {"values_of": lambda row, columns: tuple(row[column] for column in columns)}
_templates.filters |= {"shown": formatting.shown, "heading": formatting.heading}
_templates.filters |= {"glosses": glosses, "in_words": in_words, "short_name": short_name, "signed": signed}
_templates.tests["quantity"] = formatting.is_number


@hookimpl
def register_routes(datasette: Any) -> list[tuple[str, Callable]]:
    async def view(request: Request) -> Response:
        return await asyncio.to_thread(respond, datasette.snapshots, request.path, request.query_string)

    return [(f"^{path}$", view) for path in PAGES] if hasattr(datasette, "snapshots") else []


@hookimpl
def prepare_jinja2_environment(env: Environment) -> None:
    env.globals |= _GLOBALS


@hookimpl(tryfirst=True)
def handle_exception(request: Request, exception: Exception) -> Response | None:
    """A helpful page for a visitor's mistake. A fault of ours is left to Datasette's handler."""
    if isinstance(exception, QueryInterrupted) or getattr(exception, "title", None) == "SQL Interrupted":
        status, message = 400, "The query took too long, and was stopped. `morpholens sql` has no time limit."
    elif isinstance(exception, DatasetteError):
        status, message = (400 if exception.status == 500 else exception.status), exception.message
    elif isinstance(exception, Base400):
        status, message = exception.status, exception.args[0]
    elif isinstance(exception, ValueError):  # Datasette's answer to ?_next=abc and the like
        status, message = 400, f"The address has an argument that cannot be read: {exception}"
    else:
        return None
    if request.path.endswith(".json"):
        return Response.json({"ok": False, "error": message, "status": status, "title": None}, status=status)
    return _problem(
        "There is no page at this address." if message in ("404", "Database not found") else message, status
    )


def respond(snapshots: Snapshots, path: str, query_string: str) -> Response:
    arguments = parse_qs(query_string.replace("%00", ""))
    visit = Visit(snapshots.current(), path, arguments)
    try:
        context = importlib.import_module(f"morpholens.web.pages.{PAGES[path]}").page(visit)
        if "download" in arguments:
            return download(visit, arguments["download"][-1])
        return _render(f"{PAGES[path]}.html", 200, visit=visit, **context)
    except MorphoLensError as error:
        return _problem(str(error), 404 if isinstance(error, NotFound) else 400)


def _problem(message: str, status: int) -> Response:
    return _render("problem.html", status, message=message, missing=status == 404)


def _render(template: str, status: int, /, **context: Any) -> Response:
    return Response.html(_templates.get_template(template).render(context), status=status, headers=dict(_HEADERS))
