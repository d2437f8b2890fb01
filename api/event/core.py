"""The Python API: a tournament folder as an object."""

import json
import warnings
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from swissopt.api.event.base import EventBase
from swissopt.director.audit.records import reading
from swissopt.director.entries.lookup import find_opponent, find_player
from swissopt.director.progress import paired_round
from swissopt.director.rounds.pair import pair_next_round
from swissopt.director.rounds.results import record_result
from swissopt.formats.folder.store import Folder
from swissopt.formats.sheets.results import parse_result
from swissopt.formats.store import Store
from swissopt.models.history import history_of
from swissopt.models.rounds import Round
from swissopt.models.tournament import Tournament
from swissopt.scoring.standings import standings_of
from swissopt.systems.prearranged import ScheduledRound
from swissopt.systems.registry import scheduled


class Event(EventBase):
    """A tournament folder, as returned by `open_tournament`.

    Every call reads the files afresh and saves at once, so commands and hand edits can come in between.
    """

    def __init__(self, path: str | PathLike[str] = ".", *, warn: Callable[[str], None] | None = None) -> None:
        self._path = Path(path).absolute()
        self._warn = warn
        self._store = self._folder = Folder(self._path, self._tell)  # type: ignore[arg-type, unused-ignore]
        self._folder.load()

    def __repr__(self) -> str:
        return f"Event({str(self._path)!r})"

    def pair(self, *, dry_run: bool = False) -> pd.DataFrame:
        """Pair the next round, save it unless this is a dry run, and return it as `pairings` does."""
        tournament, notes = pair_next_round(self._folder, dry_run)
        for text in notes:
            self._tell(text)  # type: ignore[arg-type, unused-ignore]
        return _round_frame(tournament, tournament.rounds[-1])

    def pairings(self, round: int | None = None) -> pd.DataFrame:
        """Return a round, by default the latest, with a row per board and then a row per bye."""
        tournament = self._folder.load()
        return _round_frame(tournament, paired_round(tournament, round))

    def record(self, board: int, result: str, *, round: int | None = None) -> None:
        """Save a result such as "1-0" or "draw", by default in the latest round."""
        record_result(self._folder, board, parse_result(result), round)

    def standings(
        self,
        tiebreaks: Sequence[str] | None = None,
        *,
        section: str | None = None,
        round: int | None = None,
        min_rating: int | None = None,
        max_rating: int | None = None,
    ) -> pd.DataFrame:
        """Return rank, id, name, score and a column per tiebreak, best first. Values are Fractions."""
        ranking = standings_of(
            self._folder.load(), tiebreaks, section, round=round, min_rating=min_rating, max_rating=max_rating
        )
        for text in ranking.notices:
            self._tell(text)  # type: ignore[arg-type, unused-ignore]
        return ranking.table

    def history(self) -> pd.DataFrame:
        """Return a row per player per round. Points and running scores are Fractions."""
        return history_of(self._folder.load()).with_points()

    def explain(self, player: str, *, round: int | None = None, why_not: str | None = None) -> dict[str, Any]:
        """Return what `swissopt explain --json` prints. Give ids or names; `why_not` may also be "bye"."""
        from swissopt.director.inquiries import RoundInquiry
        from swissopt.reports.json.explanations import why_json, why_not_json

        with reading(self._folder) as tournament:
            player = find_player(tournament, str(player)).id
            if scheduled(tournament.settings.rules):
                fixed = ScheduledRound(tournament, round)
                if why_not is None:
                    return fixed.why(player)[1]
                return fixed.why_not(player, find_opponent(tournament, str(why_not)))[1]
            inquiry = RoundInquiry(self._folder, tournament, round)
        explainer = inquiry.explainer_of(player)
        answer = why_json(explainer, explainer.why(player), detail=False)
        if why_not is not None:
            other = find_opponent(tournament, str(why_not))
            answer["why_not"] = {"opponent": other, **why_not_json(inquiry.why_not(player, other))}
        # Plain strings and lists, so that no internal type becomes part of the API.
        return dict(json.loads(json.dumps(answer)))


def event_over(store: Store, warn: Callable[[str], None] | None = None) -> Event:
    """Return an event that is kept in this store."""
    event = Event.__new__(Event)
    event._store, event._warn = store, warn
    return event


def open_tournament(path: str | PathLike[str] = ".", *, warn: Callable[[str], None] | None = None) -> Event:
    """Open a tournament folder. Warnings go to `warn`, or else to Python's `warnings`."""
    return Event(path, warn=warn)


def _python_warning(text: str) -> None:
    warnings.warn(text, stacklevel=3)


def _round_frame(tournament: Tournament, round_: Round) -> pd.DataFrame:
    name = {player.id: player.name for player in tournament.players}
    games = [(g.board, g.white, g.black, name[g.white], name[g.black], g.result.value) for g in round_.games]
    byes = [(None, bye.player, None, name[bye.player], None, bye.kind.value) for bye in round_.byes]
    columns = ["board", "white", "black", "white_name", "black_name", "result"]
    frame = pd.DataFrame([*games, *byes], columns=columns).astype({"board": "Int64"})
    frame.insert(0, "round", round_.number)
    return frame
