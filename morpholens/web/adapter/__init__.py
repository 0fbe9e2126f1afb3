"""Datasette knows only SQLite. This package lets it serve the DuckDB file itself."""
