"""Each section's players and rounds, in the codes of a US Chess rating report."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Game, PlayerOutcome
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams

_PLAYED = {PlayerOutcome.WIN: "W", PlayerOutcome.DRAW: "D", PlayerOutcome.LOSS: "L"}
# Only W, D and L are rated, so a game that must not be rated keeps its score under another letter.
_NOT_PLAYED = {
    PlayerOutcome.WIN: "X",
    PlayerOutcome.DRAW: "H",
    PlayerOutcome.LOSS: "F",
    PlayerOutcome.FORFEIT_WIN: "X",
    PlayerOutcome.FORFEIT_LOSS: "F",
    PlayerOutcome.PENDING: "U",
}

Venue = Callable[[int, Game], str]  # names the section in which a game of that round was played


class Cell(NamedTuple):
    """One player's side of one round. Only a rated game has an opponent and a color."""

    letter: str = "U"
    opponent: str | None = None
    color: str = ""


class Crosstable(NamedTuple):
    section: Section
    players: list[Player]  # by pairing number
    rounds: int
    cells: Mapping[str, Mapping[int, Cell]]  # by player id, and then by round

    def rows(self, length: int) -> Iterator[list[str]]:
        """Yield each player's codes, filled up to that many rounds."""
        number = {player.id: place for place, player in enumerate(self.players, start=1)}
        for player in self.players:
            cells = (self.cells[player.id].get(round_, Cell()) for round_ in range(1, length + 1))
            yield [f"{c.letter}{number[c.opponent] if c.opponent else 0}{c.color}" for c in cells]


def crosstables(tournament: Tournament, venue: Venue) -> list[Crosstable]:
    """Return every section's table. A player who has changed sections is in each one that they played in."""
    sections = sections_of(tournament)
    home = {player: section for section in sections for player in section.ids}
    cells: dict[str, dict[str, dict[int, Cell]]] = {s.name: defaultdict(dict) for s in sections}
    for round_ in tournament.rounds:
        for game in round_.games:
            table = cells[venue(round_.number, game)]
            table[game.white][round_.number], table[game.black][round_.number] = _sides(game)
        for bye in round_.byes:
            section = home[bye.player]
            cells[section.name][bye.player][round_.number] = _bye(bye, section.settings)
    return [_crosstable(tournament, section, dict(cells[section.name])) for section in sections]


def _crosstable(tournament: Tournament, section: Section, cells: dict[str, dict[int, Cell]]) -> Crosstable:
    players = [player for player in tournament.seeding if _is_listed(player, cells.get(player.id, {}))]
    rounds = max((number for row in cells.values() for number in row), default=0)
    return Crosstable(section, players, rounds, cells)


def _is_listed(player: Player, row: Mapping[int, Cell]) -> bool:
    """A no-show who never gave an id must not hold up the report, in which no other row names them."""
    return any(cell.opponent or (player.uscf_id and cell != Cell()) for cell in row.values())


def _sides(game: Game) -> tuple[Cell, Cell]:
    white, black = game.result.outcomes
    if game.rated and white.played:
        return Cell(_PLAYED[white], game.black, "W"), Cell(_PLAYED[black], game.white, "B")
    return Cell(_NOT_PLAYED[white]), Cell(_NOT_PLAYED[black])


def _bye(bye: Bye, settings: Settings) -> Cell:
    """The report knows a bye only by what it is worth. A team's bye earns its players nothing."""
    if has_teams(settings):
        return Cell(_NOT_PLAYED[bye.kind]) if bye.seat else Cell()
    points = settings.points
    earned = points.of(bye.kind)
    return Cell("B" if earned >= points.win else "H" if earned > points.loss else "U")
