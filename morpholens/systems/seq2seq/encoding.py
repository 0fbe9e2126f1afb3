"""Each task as one sequence of tokens in and one out. A token is a character, or a tag in brackets."""

from collections.abc import Sequence

from morpholens.systems.base import Item
from morpholens.text.bundles import cell, features, parse
from morpholens.text.strings import normal


def is_tag(token: str) -> bool:
    return len(token) > 1


def source_tokens(item: Item, task: str, atomic: bool = False) -> list[str]:
    """Tags, then characters. `atomic` makes the whole bundle one tag."""
    if task == "analysis":
        return list(item.form)
    tags = [f"[{tag}]" for tag in ([cell(item.bundle)] if atomic else features(item.bundle))]
    if task == "reinflection":
        return [*tags, *(f"[from:{tag}]" for tag in features(item.source_bundle)), *item.source_form]
    return [*tags, *item.lemma]


def target_tokens(item: Item, task: str) -> list[str]:
    """In an analysis an argument such as `NOM(1,SG)` stays one tag: flattened, two of one case could not be parted."""
    if task == "analysis":
        return [*item.lemma, *(f"[{feature}]" for feature in parse(item.bundle))]
    return list(item.form)


def answer(tokens: Sequence[str], task: str) -> str:
    text = normal("".join(token for token in tokens if not is_tag(token)))
    if task == "analysis":
        return f"{text} {';'.join(token[1:-1] for token in tokens if is_tag(token))}"
    return text
