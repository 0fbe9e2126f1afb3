"""Keeping text from turning into a formula when a CSV file is opened in a spreadsheet."""

from typing import Any


def as_text(value: Any) -> Any:
    """Put an apostrophe before a string such as `=ki` or `-ler`. Numbers pass unchanged."""
    if isinstance(value, str) and (value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))):
        return f"'{value}"
    return value
