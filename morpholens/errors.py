"""How MorphoLens tells a user that something is wrong."""

from collections.abc import Callable

# Takes a note on progress, or on something that was passed over.
Report = Callable[[str], None]


class MorphoLensError(Exception):
    """Something a user can put right. The message names the cause and is shown without a traceback."""
