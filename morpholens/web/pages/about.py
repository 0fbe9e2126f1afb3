"""/about: methods, limits, and how to cite the data."""

from typing import Any

from morpholens.web.adapter.worker import MEMORY_MB, SECONDS
from morpholens.web.names import loaded_datasets
from morpholens.web.visit import Visit


def page(visit: Visit) -> dict[str, Any]:
    return {"datasets": loaded_datasets(visit), "seconds": SECONDS, "memory": MEMORY_MB}
