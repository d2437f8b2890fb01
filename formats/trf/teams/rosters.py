"""The teams and their players: record `310`, or else TRF-16's `013`."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from swissopt.formats.trf.directives import Entries
from swissopt.formats.trf.entries import Entry
from swissopt.formats.trf.source import Record, Source, printable
from swissopt.models.messages import Message, msg
from swissopt.models.players import fold

TEAM_NUMBER = msg("a team's number")
NAME_WIDTH = 32
_NAME_AT = {"310": 8, "013": 4}
_PLAYERS_AT = {"310": 72, "013": 36}


@dataclass(frozen=True, slots=True, eq=False)
class TeamLine:
    record: Record  # with its columns in place
    number: int
    name: str
    roster: tuple[Entry, ...]

    @property
    def label(self) -> Message:
        return msg("team {number} ({name})", number=self.number, name=self.name)


class Rosters:
    """The teams by pairing number. Every player is on exactly one."""

    def __init__(self, source: Source, entries: Entries) -> None:
        self.source = source
        records = source.records("310") or source.records("013")
        lines = (_team(source, record, place, entries) for place, record in enumerate(records, start=1))
        self.teams = sorted(lines, key=lambda team: team.number)
        self.team_of: dict[str, TeamLine] = {}
        self._check_numbers_and_names()
        self._assign(entries.values())

    def named(self, record: Record, words: Iterable[str]) -> list[TeamLine]:
        """Return the teams that a record lists. Zeros are padding."""
        numbers = (self.source.integer(record, word, TEAM_NUMBER) for word in words)
        return [self.numbered(record, str(number)) for number in numbers if number]

    def numbered(self, record: Record, text: str) -> TeamLine:
        number = self.source.integer(record, text, TEAM_NUMBER)
        if not 1 <= number <= len(self.teams):
            raise self.source.error(
                record,
                msg(
                    "record {record} names team {number}, but the teams run from 1 to {last}. "
                    "Correct the number.",
                    record=record.code,
                    number=number,
                    last=len(self.teams),
                ),
            )
        return self.teams[number - 1]

    def _check_numbers_and_names(self) -> None:
        by_name: dict[str, TeamLine] = {}
        for due, team in enumerate(self.teams, start=1):
            if team.number != due:
                fault = msg(
                    "{team} should be number {number}. Number the teams from 1, with no gap and none twice.",
                    team=team.label,
                    number=due,
                )
                raise self.source.error(team.record, fault)
            if (first := by_name.setdefault(fold(team.name), team)) is not team:
                fault = msg(
                    "{team} has the same name as the team on line {line}. Give each team a name of its own.",
                    team=team.label,
                    line=first.record.line,
                )
                raise self.source.error(team.record, fault)

    def _assign(self, entries: Iterable[Entry]) -> None:
        for team in self.teams:
            for entry in team.roster:
                if first := self.team_of.get(entry.id):
                    fault = msg(
                        "{player} is already on the roster of {team} on line {line}. List each player once.",
                        player=entry.label,
                        team=first.label,
                        line=first.record.line,
                    )
                    raise self.source.error(team.record, fault)
                self.team_of[entry.id] = team
        for entry in entries:
            if entry.id not in self.team_of:
                fault = msg(
                    "{player} is on no team. Add the player to a {record} record, or remove this line.",
                    player=entry.label,
                    record=self.teams[0].record.code,
                )
                raise self.source.error(entry.record, fault)


def _team(source: Source, record: Record, place: int, entries: Entries) -> TeamLine:
    record = record._replace(text=_aligned(record))
    text, name_at, players_at = record.text, _NAME_AT[record.code], _PLAYERS_AT[record.code]
    number = source.integer(record, text[3:8], TEAM_NUMBER) if record.code == "310" else place
    name = printable(text[name_at : name_at + NAME_WIDTH]) or f"Team {number}"
    ranks = source.players(record, text[players_at:].split(), entries)
    team = TeamLine(record, number, name, tuple(entries[rank] for rank in ranks))
    if not ranks or not _is_in_line(record.code, text):
        raise source.error(
            record,
            msg(
                "the players of {team} are missing or out of line. "
                "Put their starting ranks in columns {first}-{last}, and in every fifth column after.",
                team=team.label,
                first=players_at + (2 if record.code == "310" else 1),
                last=players_at + (5 if record.code == "310" else 4),
            ),
        )
    return team


def _is_in_line(code: str, text: str) -> bool:
    """Whether the first player's number ends in its column, so that no other field is taken for it."""
    end = _PLAYERS_AT[code] + (5 if code == "310" else 4)
    return text[end - 1 : end].isdigit() and not text[end : end + 1].strip()


def _aligned(record: Record) -> str:
    """Some programs pad a name to its width in bytes of UTF-8, or save accents apart from their letters."""
    end, raw = _NAME_AT[record.code] + NAME_WIDTH, record.text.encode(errors="replace")
    by_bytes = raw[:end].decode(errors="ignore").ljust(end) + raw[end:].decode(errors="ignore")
    readings = (record.text, by_bytes, unicodedata.normalize("NFC", record.text))
    return next((text for text in readings if _is_in_line(record.code, text)), record.text)
