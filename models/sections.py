"""Sections: parts of one tournament that run on their own, each by its own settings and at its own pace."""

from collections.abc import Container, Iterable, Mapping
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
    # The section as an event of its own: its settings, its players and the rounds that it has paired. If a
    # player has changed sections, it also holds the sections of their earlier opponents, since floats and
    # tiebreaks read those players' scores.
    tournament: Tournament
    # Its next round as it was published, when that is paired again as a check. A search may start there.
    expected: Round | None = None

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
        games = (Game(board, *sides) for board, sides in enumerate(boards, start=1))
        return Round(self.coming, tuple(games), tuple(map(Bye, byes)))

    def part_of(self, round_: Round) -> Round:
        """Return a round's games between its own players, and its own byes."""
        games = (game for game in round_.games if game.white in self.ids and game.black in self.ids)
        return Round(round_.number, tuple(games), tuple(b for b in round_.byes if b.player in self.ids))

    def with_rounds(self, rounds: Iterable[Round]) -> "Section":
        return self._replace(tournament=replace(self.tournament, rounds=tuple(rounds)))

    def as_for_pairing(self) -> "Section":
        """Return the section as the pairing rules see it, with each postponed game as a draw."""
        if not any(round_.postponed_games for round_ in self.rounds):
            return self
        return self.with_rounds(round_.as_for_pairing() for round_ in self.rounds)

    def about(self, message: Message) -> Message:
        """Return the message with this section's name before it, if it has one."""
        named = msg("Section {section}: {text}", section=self.name, text=message)
        return replace(named, level=message.level) if self.name else message


def section_argument(section: Section) -> dict[str, str]:
    """Return what a remedy that names a team must add, since a club may have a team in every section."""
    return {"section": section.name} if section.name else {}


def section_of(tournament: Tournament, player: str) -> Section:
    return next(section for section in sections_of(tournament) if player in section.ids)


def sections_of(tournament: Tournament, paired: int | None = None) -> list[Section]:
    """Return the sections in the order of the entry list. Letter case and accents do not tell them apart.

    Each has the rounds that it has paired, or with `paired` exactly that many of the tournament's.
    """
    key = {player.id: fold(player.section) for player in tournament.players}
    names: dict[str, str] = {}
    for player in tournament.players:
        names.setdefault(key[player.id], player.section.strip())
    if len(names) <= 1:
        name = next(iter(names.values()), "")
        settings, rounds = tournament.settings.of_section(name), tournament.rounds[:paired]
        if settings is not tournament.settings or len(rounds) < len(tournament.rounds):
            tournament = Tournament(settings, tournament.players, rounds)
        return [Section(name, frozenset(key), tournament)]
    linked, sections = _linked(tournament, key), []
    for own, name in names.items():
        event = _among(tournament, name, {player for player in key if key[player] in linked[own]})
        section = Section(name, frozenset(player for player in key if key[player] == own), event)
        sections.append(section.with_rounds(event.rounds[: _paired(section) if paired is None else paired]))
    return sections


def with_round(tournament: Tournament, ids: Container[str], round_: Round) -> Tournament:
    """Return the tournament with `round_` in place of these players' rows in the round of that number.

    Sections share one list of rounds, so round 3 holds the third round of each that has paired it.
    """
    rounds = list(tournament.rounds) + [Round(round_.number)] * (round_.number > len(tournament.rounds))
    old = rounds[round_.number - 1]
    games = sorted((*(g for g in old.games if g.white not in ids), *round_.games), key=lambda g: g.board)
    byes = (*(bye for bye in old.byes if bye.player not in ids), *round_.byes)
    rounds[round_.number - 1] = Round(round_.number, tuple(games), byes)
    return replace(tournament, rounds=tuple(rounds))


def _paired(section: Section) -> int:
    """Count up to the last round with a row of the section, and on over those that had no two for it."""
    ids, rounds = section.ids, section.rounds
    listed = (
        r for r in rounds if any(g.white in ids or g.black in ids for g in r.games) or section.part_of(r).byes
    )
    paired = max((round_.number for round_ in listed), default=0)
    while paired < min(len(rounds), section.settings.rounds or len(rounds)):
        if len(section.present(paired + 1)) > 1:
            break
        paired += 1
    return paired


def _linked(tournament: Tournament, key: Mapping[str, str]) -> dict[str, set[str]]:
    """Return for each section those that it has games against, itself included."""
    linked = {section: {section} for section in key.values()}
    for round_ in tournament.rounds:
        for game in round_.games:
            if key[game.black] not in linked[key[game.white]]:
                both = linked[key[game.white]] | linked[key[game.black]]
                linked.update(dict.fromkeys(both, both))
    return linked


def _among(tournament: Tournament, name: str, ids: set[str]) -> Tournament:
    rounds = (
        Round(
            round_.number,
            tuple(game for game in round_.games if game.white in ids),
            tuple(bye for bye in round_.byes if bye.player in ids),
        )
        for round_ in tournament.rounds
    )
    players = tuple(player for player in tournament.players if player.id in ids)
    return Tournament(tournament.settings.of_section(name), players, tuple(rounds))
