"""Sections: parts of one tournament that are paired and ranked apart."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.models.players import fold
from swissopt.models.rounds import Round
from swissopt.models.tournament import Tournament


class Section(NamedTuple):
    name: str  # empty for the players who have none
    ids: frozenset[str]
    # The section as an event of its own. If a player has changed sections, it also holds the sections
    # of their earlier opponents, since floats and tiebreaks read those players' scores.
    tournament: Tournament


def sections_of(tournament: Tournament) -> list[Section]:
    """Return the sections in the order of the entry list. Letter case and accents do not tell them apart."""
    key = {player.id: fold(player.section) for player in tournament.players}
    names: dict[str, str] = {}
    for player in tournament.players:
        names.setdefault(key[player.id], player.section.strip())
    if len(names) <= 1:
        return [Section(next(iter(names.values()), ""), frozenset(key), tournament)]
    linked = {section: {section} for section in names}
    for round_ in tournament.rounds:
        for game in round_.games:
            if key[game.black] not in linked[key[game.white]]:
                both = linked[key[game.white]] | linked[key[game.black]]
                linked.update(dict.fromkeys(both, both))
    return [
        Section(
            name,
            frozenset(player for player in key if key[player] == section),
            _among(tournament, {player for player in key if key[player] in linked[section]}),
        )
        for section, name in names.items()
    ]


def _among(tournament: Tournament, ids: set[str]) -> Tournament:
    rounds = (
        Round(
            round_.number,
            tuple(game for game in round_.games if game.white in ids),
            tuple(bye for bye in round_.byes if bye.player in ids),
        )
        for round_ in tournament.rounds
    )
    return replace(
        tournament, players=tuple(p for p in tournament.players if p.id in ids), rounds=tuple(rounds)
    )
