"""A researcher's own metric or outcome model: a plain function, given as an object or as `module:name`."""

import ast
import inspect
import reprlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from math import isfinite, isnan
from numbers import Real
from traceback import extract_tb
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from swissopt.formats.text import clean
from swissopt.models.errors import InputError
from swissopt.research.own.fingerprints import Fingerprint, fingerprint
from swissopt.research.own.sources import is_own
from swissopt.solver.rules.own_criteria import binds, installed_module, source_of

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class OwnFunction:
    """Equal to another, and the same in a cell's digest, if their code and what it reads are the same."""

    code: Fingerprint
    function: Callable[[Any, Any], Any] = field(repr=False, compare=False)

    def call(self, title: str, first: object, second: object) -> Any:
        try:
            return self.function(first, second)
        except (Exception, SystemExit) as error:  # whatever the researcher's function raises
            raise InputError(f"{title} failed with {_with_place(error)}. Correct its function.") from error


@dataclass(frozen=True)
class OwnMetric:
    name: str
    own: OwnFunction
    better: Literal["higher", "lower"] | None = field(default=None, repr=False)  # it changes no row

    @property
    def definition(self) -> str:
        """The first paragraph of the function's docstring."""
        function = getattr(self.own.function, "func", self.own.function)  # a partial has none of its own
        return " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())

    def measure(self, players: "DataFrame", games: "DataFrame") -> float | None:
        """Return the value for one tournament, or None if it has none."""
        from pandas import NA

        # The copies keep one metric's changes from the next.
        value = self.own.call(f"The metric {self.name!r}", players.copy(), games.copy())
        if value is None or value is NA or (isinstance(value, Real) and isnan(value)):
            return None
        if not isinstance(value, Real | np.bool_) or not isfinite(value):
            raise InputError(
                f"The metric {self.name!r} returned {described(value)}. "
                "Return one finite number, or None to leave the tournament out."
            )
        return float(value)


def described(value: object) -> str:
    is_short = isinstance(value, Real | str | tuple | list | None)
    return clean(reprlib.repr(value)) if is_short else f"a value of type {type(value).__name__}"


def name_of(function: object) -> str:
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def own_function(value: object, parameters: tuple[str, str]) -> OwnFunction:
    """Read a scenario's value. A ValueError says what to give instead."""
    wanted = f"a function of ({', '.join(parameters)})"
    if isinstance(value, str) and ":" in value:
        function = _named(value.strip(), parameters)
    elif callable(value):
        function = value
    else:
        raise ValueError(f'Give {wanted}, or its name as "module:name".')
    try:
        inspect.signature(function).bind(*parameters)
    except (TypeError, ValueError):
        raise ValueError(f"{name_of(function)} is not {wanted}. Give it those two arguments.") from None
    return OwnFunction(fingerprint(function), function)


def _named(name: str, parameters: tuple[str, str]) -> Any:
    """A scenario may come from anybody, so it can name only a function that was written for the purpose.

    The names of the parameters show that, and they are looked for in the source before it is imported.
    """
    module, _, attribute = name.partition(":")
    unfit = ValueError(
        f"{name} is not a function of ({', '.join(parameters)}). "
        "Define it in that module, with exactly those names for its first two parameters."
    )
    if module not in sys.modules and not _import_if_fit(module, attribute, parameters):
        raise unfit
    # Not getattr, since a module may answer that by importing more.
    found: Any = getattr(sys.modules[module], "__dict__", {}).get(attribute)
    try:
        is_fit = tuple(inspect.signature(found).parameters)[:2] == parameters
    except (TypeError, ValueError):
        is_fit = False
    if not is_fit:
        raise unfit
    return found


def _import_if_fit(module: str, attribute: str, parameters: tuple[str, str]) -> bool:
    if not (spec := installed_module(module)):
        raise ValueError(
            f"There is no module {module!r}. It must be installed or on PYTHONPATH: "
            "swissopt runs no code just because it lies beside a scenario."
        )
    try:
        source = source_of(spec)
        if is_fit := binds(source, attribute) and parameters in map(_parameters, ast.walk(source)):
            import_module(module)
    except (Exception, SystemExit) as error:  # whatever the researcher's module raises
        raise ValueError(f"Importing {module} failed with {_with_place(error)}.") from None
    return is_fit


def _parameters(node: ast.AST) -> tuple[str, ...]:
    if not isinstance(node, ast.arguments):
        return ()
    return tuple(each.arg for each in (*node.posonlyargs, *node.args) if each.arg != "self")[:2]


def _with_place(error: BaseException) -> str:
    """An error, with the last line of the researcher's code that it passed through."""
    place, trace = "", error.__traceback__
    for line in extract_tb(trace):
        assert trace is not None
        if is_own(str(trace.tb_frame.f_globals.get("__name__")), ""):
            place = f" at {line.filename}, line {line.lineno}"
        trace = trace.tb_next
    return clean(f"{type(error).__name__}: {error}{place}")
