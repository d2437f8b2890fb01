"""Long work, such as a solve."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def compute(function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)
