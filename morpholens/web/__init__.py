"""Datasette on the DuckDB file, and the explorer pages."""
