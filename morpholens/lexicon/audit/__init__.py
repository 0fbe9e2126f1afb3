"""Finding likely errors in a dataset, with no knowledge of its language. No record is ever changed."""

from morpholens.lexicon.audit.running import ensure_audited

__all__ = ["ensure_audited"]
