"""What the searches of one field have worked out, where its round is paired again and again.

An explanation does that for each supposition. Most of them price the same brackets, and those about two
players who are alike give the very same models, since a model knows only the sizes of its classes.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Answer = TypeVar("Answer")

_ROOM = 2_000_000  # numbers, which is some tens of megabytes


class Memory:
    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._used = 0

    def recall(self, question: Hashable, size: int, work_out: Callable[[], Answer]) -> Answer:
        """Return what `work_out` does, which only `question` may decide. The two hold some `size` numbers."""
        if question not in self._answers:
            if self._used > _ROOM:
                self._answers, self._used = {}, 0
            self._answers[question] = work_out()
            self._used += size
        answer: Answer = self._answers[question]
        return answer
