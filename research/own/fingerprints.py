"""Digest a researcher's object by its code and by all that the code reads.

The objects in memory are digested as well as their files, because a notebook or a worker goes on running
the version that it imported, whatever has since become of the file.
"""

import copyreg
import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from hashlib import sha256
from importlib import import_module
from importlib.util import resolve_name
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from swissopt.research.own.sources import is_fixed, is_own, library_digest, source_digest

_PLAIN = (type(None), type(...), bool, int, float, complex, str, bytes)
_METHODS = (FunctionType, property, cached_property, staticmethod, classmethod)


@dataclass(frozen=True, order=True)
class Import:
    """What a worker takes from its own copy of a module, with the digest that it has here."""

    module: str
    names: tuple[str, ...]
    digest: str

    @classmethod
    def of(cls, module: str, names: tuple[str, ...]) -> "Import":
        walk = _Walk(module.partition(".")[0], imports=None)
        return cls(module, names, walk.digest(walk.members(import_module(module), names)))

    def is_same_here(self) -> bool:
        return Import.of(self.module, self.names) == self


@dataclass(frozen=True)
class Fingerprint:
    digest: str
    imports: tuple[Import, ...]


def fingerprint(value: object) -> Fingerprint:
    imports: set[Import] = set()
    # An object's module is that of its class, which may be a library's, such as numpy.vectorize.
    module = value.__module__ if isinstance(value, FunctionType) else ""
    digest = _Walk(module.partition(".")[0], imports).digest(value)
    return Fingerprint(digest, tuple(sorted(imports)))


def fingerprint_of_name(name: str) -> Fingerprint:
    """The fingerprint of what each process looks up for itself as `module:NAME`."""
    module, _, attribute = name.partition(":")
    found = Import.of(module, (attribute,))
    return Fingerprint(found.digest, (found,))


class _Walk:
    """Follows references from one object. `imports` collects the modules that it meets, if it is a set."""

    def __init__(self, package: str, imports: set[Import] | None) -> None:
        self._package, self._imports = package, imports
        self._seen: dict[int, tuple[object, str]] = {}  # each object is held, so that its id is not reused
        self._opened: set[tuple[str, tuple[str, ...]]] = set()

    def digest(self, value: object) -> str:
        if type(value) in _PLAIN:
            return repr(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "itself"  # for whatever refers back to it
            parts = [type(value).__name__, *map(self.digest, self._parts(value))]
            self._seen[id(value)] = value, sha256(repr(parts).encode()).hexdigest()
        return self._seen[id(value)][1]

    def members(self, module: ModuleType, names: tuple[str, ...]) -> list[object]:
        """A module's source, and what it holds under these names."""
        name = module.__name__
        if not is_own(name, self._package):
            return [library_digest(name)]
        if self._imports is not None and getattr(module, "__spec__", None) and name != "__main__":
            self._imports.add(found := Import.of(name, names))
            return [found.digest]
        if (name, names) in self._opened:
            return [name]
        self._opened.add((name, names))
        held = [(key, vars(module)[key]) for key in names if key in vars(module)]
        return [source_digest(name, self._package), *(self._read(*each, names) for each in held)]

    def _read(self, name: str, value: object, attributes: tuple[str, ...]) -> tuple[str, object]:
        return name, self.members(value, attributes) if isinstance(value, ModuleType) else value

    def _parts(self, value: Any) -> list[object]:
        if isinstance(value, ModuleType):
            return self.members(value, ())
        if home := _home(value):
            if not is_own(home.__name__, self._package):
                return [library_digest(home.__name__), value.__qualname__]
            name = value.__qualname__.partition(".")[0]
            if self._imports is not None:
                return [value.__qualname__, *self.members(home, (name,))]
        return self._definition(value) if isinstance(value, (*_METHODS, type)) else self._contents(value)

    def _definition(self, value: Any) -> list[object]:
        if isinstance(value, FunctionType):
            return self._function(value)
        if not isinstance(value, type):  # a method in its wrapper
            return [getattr(value, name, None) for name in ("fget", "func", "__func__")]
        if is_fixed(value.__module__):
            return [value.__qualname__]
        # Python keeps notes in a class as it is used, under names like `_this_` and as `_abc_impl`.
        held = {k: v for k, v in vars(value).items() if isinstance(v, _METHODS) or k[0] + k[-1] != "__"}
        return [value.__bases__, *((key, held[key]) for key in sorted(held.keys() - {"_abc_impl"}))]

    def _function(self, function: FunctionType) -> list[object]:
        codes = list(_nested(function.__code__))
        attributes = tuple(sorted({name for code in codes for name in code.co_names if name[:2] != "__"}))
        read = _closed_over(function)
        if is_own(str(function.__globals__.get("__name__")), self._package):
            read |= _globals_of(function, codes)
        return [
            function.__code__,
            function.__defaults__,
            function.__kwdefaults__,
            vars(function),
            *(self._read(name, value, attributes) for name, value in read.items()),
        ]

    def _contents(self, value: Any) -> list[object]:
        if isinstance(value, CodeType):  # without its file and lines, which a notebook changes at each run
            return [value.co_code, value.co_consts, value.co_names, value.co_varnames, value.co_freevars]
        if type(value) in (list, tuple):
            return list(value)
        if type(value) in (dict, MappingProxyType):
            return list(value.items())
        if isinstance(value, set | frozenset):
            return [*sorted(map(self.digest, value))]
        if isinstance(value, np.ndarray):
            data = value.tolist() if value.dtype.hasobject else sha256(value.tobytes()).digest()
            return [str(value.dtype), value.shape, data]
        if "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame):
            return list(value.items())  # pandas regroups the columns that it would pickle
        return [type(value), getattr(value, "__wrapped__", None) if callable(value) else None, *_state(value)]


def _home(value: Any) -> ModuleType | None:
    """The module from which another process would import a function or a class, if there is one."""
    if not callable(value) or not isinstance(name := getattr(value, "__qualname__", None), str):
        return None
    module = sys.modules.get(getattr(value, "__module__", None) or "")
    if not getattr(module, "__spec__", None) or module is sys.modules["__main__"]:
        return None
    found = reduce(lambda holder, part: getattr(holder, part, None), name.split("."), module)
    return module if found is value else None


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _closed_over(function: FunctionType) -> dict[str, object]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has no value yet
            found[name] = cell.cell_contents
    return found


def _globals_of(function: FunctionType, codes: list[CodeType]) -> dict[str, object]:
    """The globals that a function reads, and the modules that it imports as it runs."""
    found, space = {}, function.__globals__
    for code in codes:
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            name = step.argval
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and name in space and name[:2] != "__":
                found[name] = space[name]
            elif step.opname == "IMPORT_NAME":
                level, taken = steps[at - 2].argval, steps[at - 1].argval
                # If the import fails, the function fails too when it gets there, and that is reported.
                with suppress(Exception):
                    name = resolve_name("." * level + name, space.get("__package__"))
                    found[f"import {name}"] = __import__(name, fromlist=taken or ("__name__",))
    return found


def _state(value: Any) -> list[object]:
    """What pickle would save of an object. That is nothing for a lock or an open file."""
    try:
        by_type = copyreg.dispatch_table.get(type(value))
        saved = by_type(value) if by_type else value.__reduce_ex__(4)
    except Exception:  # each class refuses in its own way
        return []
    if isinstance(saved, str):
        return [saved]
    return [list(part) if isinstance(part, Iterator) else part for part in saved]
