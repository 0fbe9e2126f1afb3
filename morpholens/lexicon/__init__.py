"""Load, search and audit inflection data."""
