"""One module a page. Its `page(visit)` returns the context for the template of the same name."""
