"""Pure functions on strings: search keys, feature bundles and alignment."""
