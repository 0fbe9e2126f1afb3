"""`lens`: an ensemble of small transducers, reranked with rules. docs/lens.md explains it."""

from morpholens.systems.lens.inflector import Lens

__all__ = ["Lens"]
