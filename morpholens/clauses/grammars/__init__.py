"""One module a language. Every Grammar subclass defined here is found by its `name`."""

import pkgutil
import runpy
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from inspect import isabstract
from pathlib import Path

from morpholens.clauses.grammar import Grammar
from morpholens.errors import MorphoLensError


@cache
def grammars(mrl_spelling: bool = False) -> dict[str, Grammar]:
    modules = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    kinds = [kind for module in modules for kind in _defined(vars(module).values(), module.__name__)]
    return {kind.name: kind(mrl_spelling=mrl_spelling) for kind in kinds}


def grammar_named(name: str, *, mrl_spelling: bool = False) -> Grammar:
    for grammar in grammars(mrl_spelling).values():
        if name.strip().lower() in (grammar.name, grammar.title.lower()):
            return grammar
    raise MorphoLensError(f"There is no clause grammar called {name!r}. The grammars are {', '.join(grammars())}.")


def grammar_in_file(path: Path, *, mrl_spelling: bool = False) -> Grammar:
    """Run a user's own Python file, and take the grammar that it defines."""
    kinds = _defined(runpy.run_path(str(path), run_name="own_grammar").values(), "own_grammar")
    if len(kinds) != 1:
        raise MorphoLensError(
            f"{path} defines {len(kinds)} subclasses of Grammar with a `words` method; one is needed."
        )
    if absent := [name for name in ("name", "title", "tams", "persons", "cases") if not hasattr(kinds[0], name)]:
        raise MorphoLensError(f"The grammar in {path} does not set {', '.join(absent)}.")
    return kinds[0](mrl_spelling=mrl_spelling)


def _defined(values: Iterable[object], module: str) -> list[type[Grammar]]:
    kinds = [value for value in values if isinstance(value, type) and issubclass(value, Grammar)]
    return [kind for kind in kinds if kind.__module__ == module and not isabstract(kind)]
