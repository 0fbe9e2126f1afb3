"""Checking --device before any training starts."""

from morpholens.errors import MorphoLensError
from morpholens.systems.registry import check_usable


def check_device(device: str) -> None:
    if device == "cpu":
        return
    check_usable("lens")
    import torch

    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).splitlines()[0]
        raise MorphoLensError(f"torch cannot use the device {device!r} here ({cause}). Leave out --device.") from error
