"""Changing the text of a query without touching its strings, quoted names and comments."""

import re
from collections.abc import Callable
from typing import Any

from morpholens.store.connection import literal

_OPAQUE = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|\$\$.*?\$\$|--[^\n]*|/\*.*?\*/"""


def substitute(pattern: str, replace: Callable[[re.Match[str]], str], sql: str) -> str:
    either = re.compile(f"(?P<wanted>{pattern})|{_OPAQUE}", re.DOTALL)
    return either.sub(lambda match: replace(match) if match["wanted"] else match[0], sql)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def with_values(sql: str, parameters: dict[str, Any]) -> str:
    """The query with its $parameters written out, so that it can be pasted into any client."""
    return substitute(r"\$(?P<name>\w+)", lambda match: _value(parameters[match["name"]]), sql)


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return literal(value) if isinstance(value, str) else "null" if value is None else str(value).lower()
