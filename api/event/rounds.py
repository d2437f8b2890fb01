"""The methods of `Event` that pair rounds and enter results."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import pandas as pd

from swissopt.api import rounds
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.api.rounds import Slip
from swissopt.models.messages import msg
from swissopt.models.rounds import Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament

Players = str | int | Iterable[str | int]


class RoundsPart(EventBase):
    def pair(
        self,
        *,
        dry_run: bool = False,
        allow: str | Iterable[str] = (),
        solver: Literal["fast", "plain"] = "fast",
        section: str | None = None,
    ) -> pd.DataFrame:
        """Pair the next round, keep it unless this is a dry run, and return it as `pairings` does."""
        outcome = rounds.pair(
            self._store,
            arguments.flag("dry_run", dry_run),
            arguments.several(arguments.text, "allow", allow),
            "plain" if arguments.choice("solver", solver, ("fast", "plain")) == "plain" else "fast",
            _section(section),
        )
        return _round_frame(outcome.state.tournament, self._answer(outcome))

    def pairings(self, round: int | str | None = None, *, section: str | None = None) -> pd.DataFrame:
        """Return a round, by default the latest, with a row per board and then a row per bye."""
        outcome = rounds.pairings(self._store, _round(round), _section(section))
        return _round_frame(outcome.state.tournament, outcome.value)

    def record(self, board: int | str, result: str, *, round: int | str | None = None) -> None:
        """Enter a result such as "1-0" or "draw", by default in the latest round."""
        self._answer(rounds.record(self._store, [_slip({"board": board, "result": result}, _round(round))]))

    def record_many(
        self,
        results: Mapping[Any, str] | pd.DataFrame | Iterable[Mapping[str, Any]],
        *,
        round: int | str | None = None,
    ) -> None:
        """Enter all of these results or none: a dict from board to result, or rows as `pairings` has them."""
        number = _round(round)
        slips = [_slip(row, number) for row in _rows(results) if not _is_bye(row)]
        if len(slips) != len({(slip.round, slip.board) for slip in slips}):
            raise arguments.refusal("results", results, msg("Give each board once."))
        self._answer(rounds.record(self._store, slips))

    def repair(
        self,
        *,
        absent: Players = (),
        arrive: Players = (),
        started: int | Iterable[int] = (),
        dry_run: bool = False,
        section: str | None = None,
    ) -> pd.DataFrame:
        """Mend the latest round, moving the fewest boards, and return it as `pairings` does."""
        dry_run = arguments.flag("dry_run", dry_run)
        plan = self._answer(
            rounds.plan_repair(
                self._store,
                arguments.several(arguments.player, "absent", absent),
                arguments.several(arguments.player, "arrive", arrive),
                arguments.several(arguments.integer, "started", started),
                _section(section),
            )
        )
        if plan.changes_anything and not dry_run:
            self._answer(rounds.save_repair(self._store, plan))
        return _round_frame(plan.new, plan.new.rounds[-1:])

    def unpair(self, *, section: str | None = None) -> None:
        """Take back the latest round, which must have no results."""
        self._answer(rounds.unpair(self._store, _section(section)))

    def advance(self, player: str | int, *, round: int | str | None = None) -> None:
        """Name who goes on from a drawn game of a knockout."""
        self._answer(rounds.advance(self._store, arguments.player("player", player), _round(round)))


def _section(value: object) -> str | None:
    return arguments.optional(arguments.text, "section", value)


def _round(value: object) -> int | None:
    return arguments.optional(arguments.integer, "round", value)


def _rows(results: object) -> list[Mapping[Any, Any]]:
    """Return the rows without their empty cells, which a DataFrame fills with one of its several nulls."""
    results = results.to_dict() if isinstance(results, pd.Series) else results
    if isinstance(results, Mapping):
        return [{"board": board, "result": result} for board, result in results.items()]
    given = results.to_dict("records") if isinstance(results, pd.DataFrame) else results
    rows = list(given) if isinstance(given, Iterable) else [given]
    mappings = [row for row in rows if isinstance(row, Mapping)]
    if len(mappings) < len(rows):
        remedy = msg("Give a dict from board to result, or rows that have a board and a result.")
        raise arguments.refusal("results", results, remedy)
    return [{key: cell for key, cell in row.items() if not _is_empty(cell)} for row in mappings]


def _is_empty(cell: Any) -> bool:
    return pd.api.types.is_scalar(cell) and bool(pd.isna(cell))


def _is_bye(row: Mapping[str, object]) -> bool:
    return "white" in row and "black" not in row and "board" not in row


def _slip(row: Mapping[str, object], number: int | None) -> Slip:
    players = None
    if "white" in row and "black" in row:
        players = arguments.player("white", row["white"]), arguments.player("black", row["black"])
    return Slip(
        arguments.integer("board", row.get("board")),
        rounds.read_result(arguments.text("result", row.get("result"))),
        _round(row.get("round")) if number is None else number,
        players,
    )


def _round_frame(tournament: Tournament, paired: Sequence[Round]) -> pd.DataFrame:
    name = {player.id: player.name for player in tournament.players}
    games = [
        (r.number, g.board, g.white, g.black, name[g.white], name[g.black], g.result.value)
        for r in paired
        for g in r.games
    ]
    byes = [
        (r.number, None, b.player, None, name[b.player], None, b.kind.value) for r in paired for b in r.byes
    ]
    columns = ["round", "board", "white", "black", "white_name", "black_name", "result"]
    frame = pd.DataFrame([*games, *byes], columns=columns).astype({"round": "int64", "board": "Int64"})
    if len(sections := sections_of(tournament)) > 1:
        frame["section"] = frame["white"].map({player: s.name for s in sections for player in s.ids})
    return frame
