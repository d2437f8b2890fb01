"""The methods of `Event` that rank the players."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import pandas as pd

from swissopt.api import history, ranking, rating_changes
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.formats.store import Outcome, Store
from swissopt.reports.json.rating_changes import player_row, rating_working_json
from swissopt.reports.json.standings import board_rows
from swissopt.reports.json.working import working_json

# These may be missing, which would otherwise turn a whole column into floats or objects.
_NULLABLE = dict.fromkeys(("rating", "k", "change", "new_rating", "performance"), "Int64") | {
    "k_assumed": "boolean"
}


class RankingPart(EventBase):
    def standings(
        self,
        tiebreaks: Sequence[str] | None = None,
        *,
        section: str | None = None,
        round: int | None = None,
        min_rating: int | None = None,
        max_rating: int | None = None,
        by: str | None = None,
        top: int | None = None,
    ) -> pd.DataFrame:
        """Return rank, id, name, score and a column per tiebreak, best first. Values are Fractions.

        `by` names a column of the entry list, and gives a ranking for each of its values, which are in the
        column `group`. `top` is the last rank listed. A team event lists teams, with `match_points` and
        `game_points` as well.
        """
        found = self._answer(_ranked(self._store, tiebreaks, section, round, min_rating, max_rating, by, top))
        return found.standings.table

    def board_results(self, *, section: str | None = None, round: int | None = None) -> pd.DataFrame:
        """Return each player's own results in a team event, by board and then best first."""
        found = self._answer(_ranked(self._store, None, section, round, boards=True))
        columns = ["board", "rank", "id", "name", "team", "score", "games", "percentage", "performance"]
        columns += ["section"] if found.standings.has_sections else []
        return pd.DataFrame(board_rows(found.standings), columns=columns).astype(
            {"rank": "Int64", "performance": "Int64"}
        )

    def export_board_results(
        self, path: str | PathLike[str], *, section: str | None = None, round: int | None = None
    ) -> None:
        """Save `board_results` as a .csv or .xlsx file."""
        file = arguments.path("path", path)
        found = self._answer(_ranked(self._store, None, section, round, boards=True))
        ranking.export_standings(found, file, self._voice, boards=True)

    def tiebreak_working(
        self,
        player: str | int,
        tiebreaks: Sequence[str] | None = None,
        *,
        round: int | None = None,
        section: str | None = None,
    ) -> dict[str, Any]:
        """Return those who are level with a player or a team, and its tiebreaks term by term."""
        who = arguments.player("player", player)
        found = self._answer(_ranked(self._store, tiebreaks, section, round))
        return working_json(ranking.tiebreak_working(found, who), self._voice)

    def export_standings(
        self,
        path: str | PathLike[str],
        tiebreaks: Sequence[str] | None = None,
        *,
        section: str | None = None,
        round: int | None = None,
        min_rating: int | None = None,
        max_rating: int | None = None,
        by: str | None = None,
        top: int | None = None,
    ) -> None:
        """Save the standings as a .csv or .xlsx file, with ratings and notes."""
        file = arguments.path("path", path)
        found = self._answer(_ranked(self._store, tiebreaks, section, round, min_rating, max_rating, by, top))
        ranking.export_standings(found, file, self._voice)

    def rating_changes(self, *, section: str | None = None) -> pd.DataFrame:
        """Return each player's estimated FIDE rating change and performance, by section and pairing number.

        `score`, `expected` and `exact_change` are Fractions. `new_rating` may be a first rating.
        """
        name = arguments.optional(arguments.text, "section", section)
        found = self._answer(rating_changes.rating_changes(self._store, section=name))
        table = pd.DataFrame([player_row(each) for each in found])
        return table.astype(_NULLABLE) if found else table

    def rating_working(self, player: str | int) -> dict[str, Any]:
        """Return one player's estimated rating change, with its working round by round."""
        who = arguments.player("player", player)
        return rating_working_json(self._answer(rating_changes.rating_working(self._store, who)))

    def history(self, *, section: str | None = None) -> pd.DataFrame:
        """Return a row per player per round of their section. Points and running scores are Fractions."""
        name = arguments.optional(arguments.text, "section", section)
        return self._answer(history.history(self._store, section=name))

    def features(self, *, round: int | None = None, section: str | None = None) -> pd.DataFrame:
        """Return what the criteria read of each player to be paired, in rank order, section by section.

        By default it is for the next round, or for the latest while that lacks a result.
        """
        outcome = history.features(
            self._store,
            round=arguments.optional(arguments.number, "round", round),
            section=arguments.optional(arguments.text, "section", section),
        )
        return self._answer(outcome)


def _ranked(
    store: Store,
    tiebreaks: object,
    section: object,
    round: object,
    min_rating: object = None,
    max_rating: object = None,
    by: object = None,
    top: object = None,
    boards: bool = False,
) -> Outcome[ranking.Ranking]:
    """Check the arguments that say which standings are meant, and return those."""
    if tiebreaks is None or isinstance(tiebreaks, str):
        codes: Sequence[str] | None = tiebreaks
    else:
        codes = arguments.several(arguments.text, "tiebreaks", tiebreaks)
    return ranking.standings(
        store,
        codes,
        section=arguments.optional(arguments.text, "section", section),
        round=arguments.optional(arguments.integer, "round", round),
        min_rating=arguments.optional(arguments.integer, "min_rating", min_rating),
        max_rating=arguments.optional(arguments.integer, "max_rating", max_rating),
        by=arguments.optional(arguments.text, "by", by),
        top=arguments.optional(arguments.number, "top", top),
        boards=boards,
    )
