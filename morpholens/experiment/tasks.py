"""The three tasks: what a system is asked, and when two answers are the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from morpholens.systems.base import Item
from morpholens.text.bundles import cell
from morpholens.text.strings import normal

TASKS = ("inflection", "reinflection", "analysis")

Key = tuple[str, ...]


def example(item: Item, task: str) -> Item:
    """A training item as a system sees it. Reinflection is learned without lemmas."""
    return item._replace(lemma="") if task == "reinflection" else item


def question(item: Item, task: str) -> Item:
    """A test item with its answer blanked."""
    return Item("", item.form, "") if task == "analysis" else example(item, task)._replace(form="")


def answer(item: Item, task: str) -> str:
    return f"{item.lemma} {item.bundle}" if task == "analysis" else item.form


def canonical(text: str, task: str) -> str:
    """Equal for two answers exactly when they are the same form, or the same lemma and set of features."""
    if task != "analysis":
        return normal(text)
    lemma, _, bundle = normal(text).rpartition(" ")
    return f"{lemma} {cell(bundle)}"


def key(item: Item, task: str) -> Key:
    """Equal for items that ask the same thing, so that each one's answer is a variant of the others'."""
    if task == "analysis":
        return (item.form,)
    if item.lemma:
        return (item.lemma, cell(item.bundle))
    return (item.source_form, cell(item.source_bundle), cell(item.bundle))


def accepted_answers(test: Iterable[Item], stored: Iterable[Item], task: str) -> dict[Key, set[str]]:
    """Every stored answer to each test question, in canonical spelling."""
    accepted: dict[Key, set[str]] = {key(item, task): set() for item in test}
    for item in stored:
        if (answers := accepted.get(key(item, task))) is not None:
            answers.add(canonical(answer(item, task), task))
    return accepted


def with_sources(items: Sequence[Item], sources: Iterable[Item], random: Random) -> list[Item]:
    """Make reinflection pairs by giving each item another cell of its lemma. Items with none are dropped."""
    paradigms = defaultdict(list)
    for source in sources:
        paradigms[source.lemma].append(source)
    paired = []
    for item in items:
        if item.source_form:
            paired.append(item)
        elif others := [other for other in paradigms[item.lemma] if cell(other.bundle) != cell(item.bundle)]:
            source = random.choice(others)
            paired.append(item._replace(source_form=source.form, source_bundle=source.bundle))
    return paired
