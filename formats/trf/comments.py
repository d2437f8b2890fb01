"""Comments for what decides the ranks but has no record that other programs accept.

With them, a file of swissopt's own is imported as the event that it was exported from.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from swissopt.formats.trf.source import Record, Source
from swissopt.formats.trf.teams.settings import BY_GAME_POINTS, SWISS_CODE
from swissopt.models.rulings import Playoff
from swissopt.models.teams.settings import Score
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import find_system, system_of

_RULES = "### swissopt base rules:"
_HOUSE = "### swissopt house players:"
_PLAYOFF = "### swissopt playoff:"


def comment_records(tournament: Tournament, number: Mapping[str, int]) -> Iterator[str]:
    if not (system := system_of(tournament.settings)).trf_code:
        yield f"{_RULES} {system.name}"
    teams = tournament.settings.teams
    if (
        Feature.TEAMS in system.supports
        and system.trf_code != SWISS_CODE
        and teams.primary is Score.GAME_POINTS
    ):
        yield BY_GAME_POINTS
    if house := [str(number[player.id]) for player in tournament.seeding if player.house]:
        yield " ".join([_HOUSE, *house])
    for playoff in tournament.settings.playoffs:
        if playoff.round == len(tournament.rounds) and all(player in number for player in playoff.players):
            yield " ".join([_PLAYOFF, *(str(number[player]) for player in playoff.players)])


def with_comments(source: Source, tournament: Tournament, keep_rules: bool) -> Tournament:
    """Return the tournament with what the comments add. Record 192 outranks the comment on the rules."""
    settings, known = tournament.settings, {int(player.id) for player in tournament.players}

    def listed(start: str) -> list[tuple[str, ...]]:
        ranks = (source.players(record, text.split(), known) for record, text in _comments(source, start))
        return [tuple(map(str, each)) for each in ranks]

    systems = [system for _, name in _comments(source, _RULES) if (system := find_system(name))]
    if systems and not keep_rules and not any(record.value for record in source.records("192")):
        settings = replace(settings, rules=systems[0].name)
    if last := len(tournament.rounds):
        playoffs = tuple(Playoff(players, last) for players in listed(_PLAYOFF) if len(players) > 1)
        settings = replace(settings, playoffs=playoffs)
    house = {player for players in listed(_HOUSE) for player in players}
    players = tuple(replace(p, house=True) if p.id in house else p for p in tournament.players)
    return Tournament(settings, players, tournament.rounds)


def _comments(source: Source, start: str) -> list[tuple[Record, str]]:
    return [
        (r, r.text.removeprefix(start).strip()) for r in source.records("###") if r.text.startswith(start)
    ]
