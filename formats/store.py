"""Where a tournament is kept, and the state that every operation starts from and ends in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import RLock
from typing import Generic, NamedTuple, Protocol, TypeVar

from swissopt.formats.sheets.match_rows import check_matches
from swissopt.models.messages import Message, msg
from swissopt.models.tournament import Tournament
from swissopt.systems.event.rosters import require_rosters

T = TypeVar("T")

# Documents by their names in a folder, such as rounds/01.known.json.
Archive = Mapping[str, bytes]
# Documents to put into an archive. None takes one out.
Filing = Mapping[str, bytes | None]


@dataclass(frozen=True)
class Places:
    """How messages name the parts of a tournament: by their files, or in words if it is held in memory."""

    folder: Path | None = None
    entries: Path | Message = field(default_factory=lambda: msg("the entry list"))
    settings: Path | Message = field(default_factory=lambda: msg("the settings"))
    rounds: Mapping[int, Path] = field(default_factory=dict)

    def round(self, number: int) -> Path | Message:
        if self.folder is None:
            return msg("Round {round}", round=number)
        return self.rounds.get(number, self.folder / "rounds" / f"{number:02}.csv")

    def document(self, name: str) -> Path:
        return (self.folder or Path()) / name


@dataclass(frozen=True)
class State:
    """A tournament, with the archive of what was known at each pairing and of what was corrected since."""

    tournament: Tournament
    archive: Archive = field(default_factory=dict)
    places: Places = field(default_factory=Places)
    # Each round's file as it was last saved, so that a copy of it keeps the director's own notes.
    round_files: Mapping[int, bytes] = field(default_factory=dict)
    has_settings: bool = True  # a folder may start as nothing but an entry list
    separator: str = ","  # for a CSV document that is new

    def with_tournament(self, tournament: Tournament) -> "State":
        return replace(self, tournament=tournament)

    def with_documents(self, filing: Filing) -> "State":
        archive = {name: data for name, data in {**self.archive, **filing}.items() if data is not None}
        return replace(self, archive=archive) if filing else self


class Outcome(NamedTuple, Generic[T]):
    """The state after an operation, its answer, and what else the director should know."""

    state: State
    value: T
    messages: tuple[Message, ...] = ()


class Store(Protocol):
    def read(self) -> State: ...

    def change(self, step: Callable[[State], Outcome[T]]) -> Outcome[T]:
        """Run a step on the present state and keep its result, with nobody else changing it meanwhile.

        Nothing is kept if the step raises, or returns the very state that it was given.
        """
        ...


def require_readable(before: Tournament, after: Tournament) -> None:
    """Refuse a change after which a team event's rosters or matches could not be read back."""
    require_rosters(after)
    if after.players is not before.players or after.settings is not before.settings:
        check_matches(after)


class MemoryStore:
    """A tournament that lives as long as the program does, and never touches the disk."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._lock = RLock()

    def __reduce__(self) -> tuple[type["MemoryStore"], tuple[State]]:
        return MemoryStore, (self._state,)  # a copy gets a lock of its own

    def read(self) -> State:
        return self._state

    def change(self, step: Callable[[State], Outcome[T]]) -> Outcome[T]:
        with self._lock:
            outcome = step(self._state)
            require_readable(self._state.tournament, outcome.state.tournament)
            self._state = outcome.state
        return outcome
