"""Tell a researcher's modules from libraries, and digest their source files."""

import ast
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import ModuleSpec
from pathlib import Path

from swissopt.solver.rules.own_criteria import imports_in, installed_module


def is_fixed(module: str) -> bool:
    """Whether a module is Python's or ours, and so needs no digest beyond its name."""
    return module.partition(".")[0] in (*sys.stdlib_module_names, "swissopt")


def is_own(module: str, package: str) -> bool:
    """Whether a module is the researcher's: not installed as a library, or else part of `package`."""
    if is_fixed(module):
        return False
    if module.partition(".")[0] == package:
        return True
    spec = _spec(module)
    return not spec or {"site-packages", "dist-packages"}.isdisjoint(Path(spec.origin or "").parts)


def library_digest(module: str) -> str:
    """A library is known by its version. Its file counts too, since a researcher's own may have none."""
    if is_fixed(module):
        return module
    top = getattr(sys.modules.get(module.partition(".")[0]), "__dict__", {})
    return f"{module} {top.get('__version__') or sha256(_source(module)).hexdigest()}"


def source_digest(module: str, package: str) -> str:
    """Digest a module's file, and those of the researcher's modules that it imports, however indirectly."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        if (name := waiting.pop()) in sources or not is_own(name, package) or not (spec := _spec(name)):
            continue
        sources[name] = _source(name)
        waiting.append(spec.parent or name)
        # A file that is being edited may not parse. Its bytes still show that it has changed.
        with suppress(SyntaxError, ImportError):
            waiting += imports_in(ast.parse(sources[name]), spec.parent)
    return sha256(repr(sorted(sources.items())).encode()).hexdigest()


def _spec(module: str) -> ModuleSpec | None:
    if module == "__main__":  # a script or a notebook, whose functions are sent to workers whole
        return None
    return getattr(sys.modules.get(module), "__spec__", None) or installed_module(module)


def _source(module: str) -> bytes:
    spec = _spec(module)
    if not spec or not spec.origin or not spec.origin.endswith(".py") or not Path(spec.origin).is_file():
        return b""
    # A checkout on Windows differs only in its line ends.
    return Path(spec.origin).read_bytes().replace(b"\r\n", b"\n")
