"""Comparing two spellings."""

import unicodedata


def normal(form: str) -> str:
    """Two forms are equal when they are the same after this."""
    return unicodedata.normalize("NFC", form.strip())


def shared_stretch(first: str, second: str) -> tuple[int, int, int]:
    """The longest stretch in both strings, leftmost on a tie: its start in each, and its length."""
    start = length = 0
    for position in range(len(first)):
        while position + length < len(first) and first[position : position + length + 1] in second:
            start, length = position, length + 1
    return start, second.find(first[start : start + length]), length
