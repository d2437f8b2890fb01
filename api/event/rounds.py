"""The methods of `Event` that pair rounds, mend them and take them back."""

from collections.abc import Iterable, Sequence
from typing import Literal

import pandas as pd

from swissopt.api import rounds
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.models.rounds import Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import teams_by_player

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


def _section(value: object) -> str | None:
    return arguments.optional(arguments.text, "section", value)


def _round(value: object) -> int | None:
    return arguments.optional(arguments.integer, "round", value)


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
    if teams := {player: team.name for player, team in teams_by_player(tournament).items()}:
        seats = [g.seat for r in paired for g in r.games] + [b.seat for r in paired for b in r.byes]
        frame["match"] = pd.array([seat.match if seat else None for seat in seats], dtype="Int64")
        frame["match_board"] = pd.array([seat.board if seat else None for seat in seats], dtype="Int64")
        frame["white_team"], frame["black_team"] = frame["white"].map(teams), frame["black"].map(teams)
    if len(sections := sections_of(tournament)) > 1:
        frame["section"] = frame["white"].map({player: s.name for s in sections for player in s.ids})
    return frame
