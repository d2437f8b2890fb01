"""Load a criterion that a rules file names as `module:NAME`.

A rules file, or the record of a round, may come from anybody, and importing a module runs it. So the
module is found and its source is read first, and it is imported only if it is a module of criteria that
the user has installed.
"""

import ast
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

from swissopt.models.errors import InputError
from swissopt.models.folder_code import is_tournament_folder
from swissopt.models.messages import Message, joined, msg, sentences
from swissopt.solver.field import RELATIVE_FEATURES
from swissopt.solver.rules.criteria import Criterion, filled

_HOPS = 2  # how many imports may lie between a module and the one that imports Criterion for it


def own_criterion(name: str) -> object:
    """Return what the module now calls by that name, which may be new since the last call."""
    module, _, attribute = name.partition(":")
    if not module:
        raise InputError(
            msg(
                "The criterion {name} was given as a Python object, which no file keeps. "
                "Put it in a module, and name it as module:NAME.",
                name=attribute,
            )
        )
    if module not in sys.modules:
        _import_criteria(name, module, attribute)
    # Not getattr, since a module may answer that by importing more.
    return getattr(sys.modules[module], "__dict__", {}).get(attribute)


def checked(name: str, found: object) -> Criterion:
    """Return a user's criterion ready for use, or raise InputError for a slip that shows without a round."""
    # Only here, so that no command waits for pandas unless its rules have such a criterion.
    from swissopt.models.features import COLUMNS

    if not isinstance(found, Criterion):
        raise InputError(msg("{name} is not a swissopt.Criterion.", name=name))
    readable = [*COLUMNS, *RELATIVE_FEATURES, "half", "moved_down"]
    for feature in found.reads:
        if feature not in readable:
            unknown = msg(
                "There is no feature for {name} to read called {feature!r}.", name=name, feature=feature
            )
            raise InputError(with_choices(unknown, feature, readable))
    for clause in (found.pair_fault, found.unpaired_fault):
        try:
            str(filled(clause, a="", b="", color="", instead=""))
        except (LookupError, AttributeError, ValueError):
            raise InputError(
                msg(
                    "The criterion {name} cannot fill in {clause!r}. Use {{a}} and {{b}} for the players, "
                    "and double any other brace.",
                    name=name,
                    clause=clause,
                )
            ) from None
    return replace(found, is_own=True)


def with_choices(unknown: Message, name: str, choices: Sequence[str]) -> Message:
    """Follow a sentence about an unknown name with the nearest one, and all of them."""
    hints = (msg("Did you mean {name}?", name=near) for near in get_close_matches(name, choices, n=1))
    return sentences(unknown, *hints, msg("Choose from: {names}.", names=joined(choices)))


def _import_criteria(name: str, module: str, attribute: str) -> None:
    spec = installed_module(module)
    if spec is None:
        raise InputError(
            msg(
                "The criterion {name} could not be loaded. Its module must be installed or on PYTHONPATH: "
                "swissopt runs no code just because it lies in a tournament folder.",
                name=name,
            )
        )
    try:
        is_of_criteria = binds(source_of(spec), attribute) and _uses_criterion(spec, _HOPS)
        if is_of_criteria:
            import_module(module)
    except Exception as error:  # whatever the user's module raises
        raise InputError(
            msg("The criterion {name} could not be loaded: {error}.", name=name, error=str(error))
        ) from None
    if not is_of_criteria:
        raise InputError(
            msg(
                "{name} is not a swissopt.Criterion. Its module must import Criterion from swissopt, and "
                "define that name.",
                name=name,
            )
        )


def installed_module(module: str) -> ModuleSpec | None:
    """Find a module without importing it, or the packages that it lies in."""
    top, *inner = parts = module.split(".")
    if not all(map(str.isidentifier, parts)) or "__main__" in parts or top in sys.stdlib_module_names:
        return None
    try:
        spec = find_spec(top)
    except (ImportError, ValueError):
        return None
    if spec is None or _is_in_a_folder(spec):
        return None
    for part in inner:
        # The finder is given a bare name, since it would look up the parent of a dotted one.
        spec = PathFinder.find_spec(part, list(spec.submodule_search_locations or ()))
        if spec is None or _is_in_a_folder(spec):
            return None
    return ModuleSpec(
        module, spec.loader, origin=spec.origin, is_package=bool(spec.submodule_search_locations)
    )


def _is_in_a_folder(spec: ModuleSpec) -> bool:
    """Whether a tournament folder is being taken for a package. FolderGuard hides its files otherwise."""
    return any(map(is_tournament_folder, spec.submodule_search_locations or ()))


def source_of(spec: ModuleSpec) -> ast.Module:
    if not spec.origin or not spec.origin.endswith(".py"):
        return ast.Module([], [])
    return ast.parse(Path(spec.origin).read_bytes(), spec.origin)


def binds(source: ast.Module, name: str) -> bool:
    return any(
        (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == name)
        or (isinstance(node, ast.FunctionDef) and node.name == name)
        or (isinstance(node, ast.alias) and (node.asname or node.name) in (name, "*"))
        for node in ast.walk(source)
    )


def _uses_criterion(spec: ModuleSpec, hops: int) -> bool:
    """Whether a module takes Criterion from swissopt, or imports a module of the user's that does."""
    source = source_of(spec)
    imported = set(imports_in(source, spec.parent))
    ours = {name for name in imported if name.partition(".")[0] == "swissopt"}
    named = any(getattr(node, "id", getattr(node, "attr", "")) == "Criterion" for node in ast.walk(source))
    if ours and (named or any(name.endswith(".Criterion") for name in ours)):
        return True
    others = filter(None, map(installed_module, imported - ours)) if hops else ()
    return any(_uses_criterion(other, hops - 1) for other in others)


def imports_in(source: ast.Module, package: str | None) -> Iterator[str]:
    for node in ast.walk(source):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
