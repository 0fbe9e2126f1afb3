"""Clause-level tables: grammars, frames, generation and sampling."""
