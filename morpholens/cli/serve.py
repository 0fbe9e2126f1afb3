"""serve."""

import socket
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import click

from morpholens.cli.common import Command, db_option, note
from morpholens.errors import MorphoLensError

HOST = "127.0.0.1"


@click.command(cls=Command)
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="0 takes any free port.")
@db_option
def serve(port: int, db: Path) -> None:
    """Serve the explorer and the database, read-only, to this machine alone."""
    import uvicorn

    from morpholens.web.app import Explorer

    with closing(Explorer(db)) as explorer, _listen(port) as listener, suppress(KeyboardInterrupt):
        note(f"Serving {db} at http://{HOST}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
        Thread(target=explorer.warm_up).start()
        uvicorn.Server(uvicorn.Config(explorer.app(), log_level="warning", lifespan="on")).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise MorphoLensError(f"Cannot listen on port {port}. Choose another with --port. {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reused connection waits 40 ms for each page
    return listener
