"""Sections: parts of one tournament that are paired and ranked apart."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from swissopt.models.entries import players_to_pair
from swissopt.models.messages import Message, all_of, msg
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye, Game, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament


class Section(NamedTuple):
    name: str  # empty for the players who have none
    ids: frozenset[str]
    # The section as an event of its own. If a player has changed sections, it also holds the sections
    # of their earlier opponents, since floats and tiebreaks read those players' scores.
    tournament: Tournament
    first_board: int = 1  # of its next round

    @property
    def settings(self) -> Settings:
        return self.tournament.settings

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.tournament.rounds

    @property
    def coming(self) -> int:
        """The number of its next round."""
        return len(self.rounds) + 1

    @property
    def entrants(self) -> list[Player]:
        """Everybody who has entered it, by pairing number."""
        return [player for player in self.tournament.seeding if player.id in self.ids]

    def present(self, number: int | None = None) -> list[str]:
        """Return the ids of those who take part in a round, by default the next, by pairing number."""
        return [player for player in players_to_pair(self.tournament, number) if player in self.ids]

    def names(self, *ids: str) -> Message:
        return all_of(self.tournament.by_id[player].name for player in ids)

    def next_round(self, boards: Iterable[tuple[str, str]], byes: Iterable[str] = ()) -> Round:
        """Return its next round, with these games as (White, Black) and these allocated byes."""
        games = (Game(board, *sides) for board, sides in enumerate(boards, start=self.first_board))
        return Round(self.coming, tuple(games), tuple(map(Bye, byes)))

    def part_of(self, round_: Round) -> Round:
        """Return a round's games between its own players, and its own byes."""
        games = (game for game in round_.games if game.white in self.ids and game.black in self.ids)
        return Round(round_.number, tuple(games), tuple(b for b in round_.byes if b.player in self.ids))

    def with_rounds(self, rounds: Iterable[Round]) -> "Section":
        return self._replace(tournament=replace(self.tournament, rounds=tuple(rounds)))

    def about(self, message: Message) -> Message:
        """Return the message with this section's name before it, if it has one."""
        named = msg("Section {section}: {text}", section=self.name, text=message)
        return replace(named, level=message.level) if self.name else message


def section_of(tournament: Tournament, player: str) -> Section:
    return next(section for section in sections_of(tournament) if player in section.ids)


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
