"""How a value reads in a page or a LaTeX table."""

from decimal import Decimal
from typing import Any

_PERCENTAGES = ("accuracy", "percent", "difference", "overlap", "f1", "ci_low", "ci_high")
_NOT_QUANTITIES = ("line", "seed", "item")


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def shown(value: Any, column: str = "") -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if not is_number(value) or column in _NOT_QUANTITIES:
        return str(value)
    if column.endswith("p_value"):
        return "< 0.001" if value < 0.001 else f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    digits = 1 if column.endswith(_PERCENTAGES) else 2 if column.endswith("distance") or abs(value) >= 10 else 3
    return f"{value:z,.{digits}f}".replace("-", "−")


def heading(column: str) -> str:
    return column.replace("_", " ")
