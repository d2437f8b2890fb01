"""The part of `Event` that reads and changes the entry list."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import date
from numbers import Real
from os import PathLike

import pandas as pd

from swissopt.api import entries, rating_lists, teams
from swissopt.api.event import arguments
from swissopt.api.event.base import EventBase
from swissopt.formats.sheets import cells
from swissopt.formats.sheets.entry_list import heads_tables
from swissopt.models.byes import MISSED_KINDS
from swissopt.models.messages import msg
from swissopt.models.players import Player
from swissopt.models.rating_lists import Speed

_FIELDS = [field.name for field in fields(Player) if field.name != "other"]
_TYPES = dict.fromkeys(("rating", "seed", "first_round", "last_round", "table"), "Int64") | {
    "late": bool,
    "house": bool,
}


class EntriesPart(EventBase):
    def players(self) -> pd.DataFrame:
        """Return the entry list with the columns of `players.csv`, as `new_tournament` takes it."""
        players = self._store.read().tournament.players
        own = list(dict.fromkeys(heading for player in players for heading, _ in player.other))
        rows = [_row(player) | dict.fromkeys(own, "") | dict(player.other) for player in players]
        known = [name for name in _FIELDS if name != "table" or not any(map(heads_tables, own))]
        types = {name: kind for name, kind in _TYPES.items() if name in known}
        return pd.DataFrame(rows, columns=[*known, *own]).astype(types)

    def add_player(
        self,
        name: str | int,
        *,
        rating: int | str | None = None,
        section: str | None = None,
        first_round: int | str | None = None,
        missed: str | None = None,
        table: int | str | None = None,
        house: bool = False,
        late: bool = False,
        title: str | None = None,
        federation: str | None = None,
        fide_id: int | str | None = None,
        sex: str | None = None,
        birth_date: date | str | None = None,
        club: str | None = None,
        tags: Iterable[str] | str | None = None,
        columns: Mapping[str, object] | None = None,
        list: str | PathLike[str] | None = None,
        speed: str | None = None,
        team: str | int | None = None,
        board: int | str | None = None,
    ) -> str:
        """Enter another player and return their id. `columns` are your own, by their headings.

        `missed` is their bye for the rounds before `first_round`: "half", "full" or "zero". With FIDE's
        rating `list`, `name` is a name or a FIDE id to look up, and what you do not give comes from the list.
        In a team event they join `team`, or start it, at the place `board` in its order or else last.
        """
        section = None if _is_missing(section) else _cell("section", section)
        found = self._found(name, list, _digits("fide_id", fide_id), speed, section)
        entry = entries.typed_entry(
            found.name,
            rating=_digits("rating", rating),
            title=_cell("title", title),
            federation=_cell("federation", federation),
            fide_id=_digits("fide_id", fide_id),
            sex=_cell("sex", sex),
            birth_date=_cell("birth_date", birth_date),
            club=_cell("club", club),
            tags=_tags(tags),
            table=_digits("table", table),
            columns=_own_columns(columns),
            house=arguments.flag("house", house),
            late=arguments.flag("late", late),
        )
        outcome = entries.add_player(
            self._store,
            found.complete(entry),
            section=section,
            first_round=arguments.optional(arguments.number, "first_round", first_round),
            missed=None if missed is None else arguments.choice("missed", missed, MISSED_KINDS),
            team=arguments.optional(arguments.team, "team", team),
            board=None if _is_missing(board) else arguments.number("board", board),
        )
        return self._answer(outcome).player.id

    def _found(
        self, name: object, file: object, fide_id: str, speed: str | None, section: str | None
    ) -> rating_lists.Found:
        if file is None:
            if speed is not None:
                raise arguments.refusal("speed", speed, msg("Give a rating list too."))
            return rating_lists.Found(arguments.text("name", name), {})
        path, text = arguments.path("list", file), arguments.player("name", name)
        return self._answer(
            rating_lists.look_up(
                self._store, path, text, fide_id=fide_id, speed=_speed(speed), section=section
            )
        )

    def refresh_ratings(
        self,
        list: str | PathLike[str],
        *,
        speed: str | None = None,
        section: str | None = None,
        dry_run: bool = False,
    ) -> pd.DataFrame:
        """Update the players from FIDE's rating list, and return each changed cell as text.

        `speed` is "standard", "rapid" or "blitz", by default the one that the time control implies.
        """
        file, dry_run = arguments.path("list", list), arguments.flag("dry_run", dry_run)
        section = arguments.optional(arguments.text, "section", section)
        plan = self._answer(rating_lists.plan_refresh(self._store, file, _speed(speed), section))
        if plan.changes and not dry_run:
            self._answer(rating_lists.save_refresh(self._store, plan))
        return pd.DataFrame([*plan.changes], columns=["id", "name", "column", "old", "new"])

    def correct_player(
        self,
        player: str | int,
        *,
        name: str | None = None,
        rating: int | str | None = None,
        club: str | None = None,
        title: str | None = None,
        federation: str | None = None,
        fide_id: int | str | None = None,
        sex: str | None = None,
        birth_date: date | str | None = None,
    ) -> None:
        """Change what you give of a player's entry. An empty text clears a value."""
        given = (name, rating, club, title, federation, fide_id, sex, birth_date)
        typed = {
            field: (_digits if field in ("rating", "fide_id") else _cell)(field, value)
            for field, value in zip(entries.DETAILS, given, strict=True)
            if value is not None
        }
        self._answer(entries.correct_player(self._store, arguments.player("player", player), typed))

    def move(
        self,
        player: str | int,
        section: str | None = None,
        *,
        team: str | int | None = None,
        board: int | str | None = None,
    ) -> None:
        """Move a player who has not been paired yet to a section that has not started, or to another team.

        `board` is a place in their team's order, which may also change once they have played.
        """
        who = arguments.player("player", player)
        if team is None and board is None:
            self._answer(entries.move(self._store, who, _cell("section", section)))
        elif section is not None:
            raise arguments.refusal("section", section, msg("A player changes teams within their section."))
        else:
            name = arguments.optional(arguments.team, "team", team)
            place = arguments.optional(arguments.number, "board", board)
            self._answer(teams.place_player(self._store, who, team=name, board=place))

    def set_table(self, player: str | int, table: int | str | None) -> None:
        """Keep a player at one table from the next round that is paired. None releases them."""
        self._answer(
            entries.set_table(self._store, arguments.player("player", player), _digits("table", table))
        )


def _speed(speed: str | None) -> str | None:
    return None if speed is None else arguments.choice("speed", speed, [kind.value for kind in Speed])


def _row(player: Player) -> dict[str, object]:
    known = {name: getattr(player, name) for name in _FIELDS}
    known.update(tags=cells.tags_text(player.tags), byes=cells.byes_text(player.byes))
    return known


def _is_missing(value: object) -> bool:
    """Whether a value is None, or one of the marks that pandas has for an empty cell."""
    return pd.api.types.is_scalar(value) and bool(pd.isna(value))


def _cell(name: str, value: object) -> str:
    """Return a value as the text that a cell of the entry list would hold."""
    if _is_missing(value):
        return ""
    if isinstance(value, date):
        return value.isoformat().partition("T")[0]
    if isinstance(value, Real) and not isinstance(value, bool):
        return str(value).removesuffix(".0")  # a column with a gap turns its whole numbers into floats
    return arguments.text(name, value)


def _digits(name: str, value: object) -> str:
    """As text, a number such as 1.234 would pass for one with a thousands separator."""
    is_text = isinstance(value, str) or _is_missing(value)
    return _cell(name, value) if is_text else str(arguments.number(name, value, least=0))


def _tags(tags: object) -> str:
    if isinstance(tags, str) or _is_missing(tags):
        return _cell("tags", tags)
    return cells.tags_text(tuple(arguments.several(_cell, "tags", tags)))


def _own_columns(columns: object) -> list[tuple[str, str]]:
    if columns is None:
        return []
    if not isinstance(columns, Mapping):
        raise arguments.refusal("columns", columns, msg("Give a dict of headings and texts."))
    return [(arguments.text("columns", key), _cell("columns", value)) for key, value in columns.items()]
