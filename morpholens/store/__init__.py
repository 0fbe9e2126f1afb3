"""The database file: the only way to connect, and the one way to write."""
