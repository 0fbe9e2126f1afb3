"""The one error that MorphoLens raises on purpose."""


class MorphoLensError(Exception):
    """Something a user can put right. The message names the cause and is shown without a traceback."""
