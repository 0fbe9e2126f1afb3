"""Split, run, score and compare."""
