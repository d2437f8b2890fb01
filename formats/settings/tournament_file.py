"""A tournament's settings, from `tournament.toml` or from a program. `models/settings.py` declares them."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from swissopt.formats.problems import UnusableError, suggestion
from swissopt.formats.roster import Roster
from swissopt.formats.settings import values as read
from swissopt.formats.settings.document import Document, TomlDocument, heading, label, read_format
from swissopt.formats.settings.schema import Reader
from swissopt.formats.settings.sections import read_sections, section_fields
from swissopt.formats.settings.toml_text import Place
from swissopt.formats.sheets.entry_fields import LAYOUT
from swissopt.models.keys import Kind, keys_of
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.settings import FixedBoard, KeepApart, Points, SectionSettings, Settings, VirtualPoints
from swissopt.models.teams.handed_in import EMPTY
from swissopt.models.teams.settings import TeamSettings

_SHARED_COLUMNS = ("club", "federation", "section", "title", "sex", "name", "tags", "table")
_SHOWN_COLUMNS = ("club", "federation")
# The tables whose keys are often put in the wrong place.
_HOMES: dict[str, type] = {"prize_fund": PrizeFund, "points": Points, "teams": TeamSettings}


def parse_settings(text: str, name: str, roster: Roster, own_columns: Collection[str]) -> Settings:
    """Read a settings file. `own_columns` are the director's own headings in the entry list."""
    return Settings(**given_settings(TomlDocument(text, name), roster, own_columns))


def given_settings(
    document: Document, roster: Roster, own_columns: Collection[str], base: Settings | None = None
) -> dict[str, Any]:
    """Return the settings that a document gives, by their fields' names, to replace those of `base`."""
    reader = _SettingsReader(document, roster, own_columns)
    values = reader.table(document.values, reader.readers_of(Settings) | {"format": read_format}, ())
    document.raise_any()
    tables = values.pop("sections", None)
    given = {each.field: values[name] for name, each in keys_of(Settings).items() if name in values}
    if tables is not None:
        given |= section_fields(tables, replace(base or Settings(), **given))
        for own in given["sections"]:
            for key, fault in own.teams.faults() if own.teams else ():
                document.fault(("sections", own.name, "teams", key), fault)
        document.raise_any()
    return given


class _SettingsReader(Reader):
    def __init__(self, document: Document, roster: Roster, own_columns: Collection[str]) -> None:
        super().__init__(document)
        self.roster = roster
        self.own_columns = {fold(heading) for heading in own_columns}
        self.seated: set[tuple[int, str]] = set()  # (round, id) on the fixed boards so far
        self.readers |= {
            Kind.ANY_COLUMN: self._any_column,
            Kind.ANY_COLUMNS: lambda value: tuple(map(self._any_column, read.texts(value))),
            Kind.COLUMN: self._column,
            Kind.LINE_UP: self._line_up,
            Kind.OPTIONAL_PLAYER: lambda value: self._player(value) if read.text(value) else None,
            Kind.PLAYER: self._player,
            Kind.PLAYERS: self._players,
            Kind.SHOWN_COLUMNS: lambda value: tuple(dict.fromkeys(map(self._shown, read.texts(value)))),
            Kind.SECTIONS: lambda value: read_sections(self, value),
        }

    def unknown(self, place: Place, spelling: str, known: Mapping[str, read.Read]) -> None:
        key = label(place, spelling)
        homes = [table for table, record in _HOMES.items() if place[-1] in keys_of(record)]
        if len(place) > 1 and homes == ["teams"]:
            homes = []  # inside another table, a word such as `column` is more likely a slip of its own
        section = place[:2] if place[0] == "sections" else ()
        if section and len(place) > 3 and place[-1] in keys_of(SectionSettings):
            self.document.fault(
                place, msg("{key} belongs under the heading [{table}].", key=key, table=heading(section))
            )
        elif place[-1] in keys_of(Settings):
            self.document.fault(
                place, msg("{key} belongs above the first heading in square brackets.", key=key)
            )
        elif homes:
            self.document.fault(
                place,
                msg(
                    "{key} belongs under the heading [{table}].", key=key, table=heading((*section, homes[0]))
                ),
            )
        else:
            super().unknown(place, spelling, known)

    def faults(self, record: Any, place: Place) -> Iterator[tuple[str, Message]]:
        if (
            isinstance(record, KeepApart | VirtualPoints)
            and 0 < (record.last_round or 0) < record.first_round
        ):
            yield (
                "last_round",
                msg("last_round is before first_round in [{table}]. Swap them.", table=place[0]),
            )
        if (
            isinstance(record, KeepApart)
            and len(record.players) + len(record.teams) < 2
            and not record.column
        ):
            yield (
                "",
                (
                    msg("[[keep_apart]] needs two or more teams.")
                    if record.teams
                    else msg("[[keep_apart]] needs two or more players, or a column.")
                ),
            )
        if isinstance(record, FixedBoard):
            yield from self._seated_twice(record)
        if isinstance(record, Prize | TeamSettings):
            yield from record.faults()

    def _seated_twice(self, board: FixedBoard) -> Iterator[tuple[str, Message]]:
        for side, player in (("white", board.white), ("black", board.black)):
            if (board.round, player) in self.seated and player:
                name = self.roster.by_id[player].name
                yield (
                    side,
                    msg("{name} is fixed twice in round {round}. Keep one.", name=name, round=board.round),
                )
            self.seated.add((board.round, player or ""))

    def _player(self, value: object) -> str:
        return self.roster.find(read.text(value)).id

    def _players(self, value: object) -> tuple[str, ...]:
        ids, faults = [], []
        for text in read.texts(value):
            try:
                ids.append(self._player(text))
            except UnusableError as error:
                faults.append(error.message)
        if faults:
            raise UnusableError(sentences(*faults[:5]))
        return tuple(dict.fromkeys(ids))

    def _line_up(self, value: object) -> tuple[str, ...]:
        return tuple(map(self._on_board, value if isinstance(value, list) else read.texts(value)))

    def _on_board(self, value: object) -> str:
        """Somebody who is no longer in the entry list must not lock the folder. The pairing warns of them."""
        text = read.text(value) or EMPTY
        with suppress(UnusableError):
            return text if text == EMPTY else self._player(text)
        return text

    def _any_column(self, value: object) -> str:
        text = read.text(value)
        field = None if fold(text) in self.own_columns else LAYOUT.field_of(text)
        return field if field and field in _SHARED_COLUMNS else text

    def _shown(self, text: str) -> str:
        if fold(text) in self.own_columns:
            return text
        field = LAYOUT.field_of(text)
        if field is None or field not in _SHOWN_COLUMNS:
            problem = msg("The entry list has no column {column!r} that sheets can show.", column=text)
            raise UnusableError(
                sentences(problem, suggestion(fold(text), [*_SHOWN_COLUMNS, *sorted(self.own_columns)]))
            )
        return field

    def _column(self, value: object) -> str:
        text = read.text(value)
        if not text or fold(text) in self.own_columns:
            return text
        field = LAYOUT.field_of(text)
        if field is None or field not in _SHARED_COLUMNS:
            problem = msg("The entry list has no column {column!r} that players could share.", column=text)
            raise UnusableError(
                sentences(problem, suggestion(fold(text), [*_SHARED_COLUMNS, *sorted(self.own_columns)]))
            )
        return field
