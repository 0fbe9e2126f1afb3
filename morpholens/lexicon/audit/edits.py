"""The edits that turn one form into another, placed so that they carry over to words of another length."""

from rapidfuzz.distance import Levenshtein

# Where the old letters start, counted back from the end of the word; the old letters; the new ones.
Edit = tuple[int, str, str]
Rule = tuple[Edit, ...]
AT_START = -1


def rule_between(source: str, target: str) -> Rule:
    edits = []
    source_from = target_from = 0
    # The last block is empty, and stands at the end of both words.
    for source_at, target_at, size in Levenshtein.editops(source, target).as_matching_blocks():
        if source_at > source_from or target_at > target_from:
            place = len(source) - source_from if source_from or not size else AT_START
            edits.append((place, source[source_from:source_at], target[target_from:target_at]))
        source_from, target_from = source_at + size, target_at + size
    return tuple(edits)


def apply_rule(rule: Rule, source: str) -> str | None:
    """The edited word, or None if it lacks the letters that the rule replaces."""
    result, done = "", 0
    for place, old, new in rule:
        start = 0 if place == AT_START else len(source) - place
        if start < done or not source.startswith(old, start):
            return None
        result += source[done:start] + new
        done = start + len(old)
    return result + source[done:]
