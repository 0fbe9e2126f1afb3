"""Finding likely errors in a dataset, with no knowledge of its language. No record is ever changed."""

from morpholens.lexicon.audit.running import Audit, audit_dataset, ensure_audited, store_audits

__all__ = ["Audit", "audit_dataset", "ensure_audited", "store_audits"]
