"""Who meets whom in a round, for comparing two versions of it."""

from swissopt.models.messages import Message, joined, msg
from swissopt.models.rounds import Color, PlayerOutcome, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import team_sections, teams_by_player

Pair = tuple[str, str]  # White and Black, or whoever has the allocated bye and ""


class Pairs:
    """In a team event a pair is a match, whatever its line-ups, and a team goes by its first player's id."""

    def __init__(self, tournament: Tournament) -> None:
        teams = teams_by_player(tournament)
        self._first = {player: team.roster[0].id for player, team in teams.items()}
        self._names = {p.id: teams[p.id].name if p.id in teams else p.name for p in tournament.players}
        self._settings = {i: s.settings.teams for s in team_sections(tournament) for i in s.ids}

    def key(self, white: str, black: str | None) -> Pair:
        return self._first.get(white, white), self._first.get(black or "", black or "")

    def of(self, round_: Round) -> set[Pair]:
        pairs = {self.key(bye.player, None) for bye in round_.byes if bye.kind is PlayerOutcome.BYE}
        for game in round_.games:
            sides = game.white, game.black
            if game.seat and self._first:
                if not all(player in self._first for player in sides):
                    continue  # a reserve who entered later says nothing about the match
                if self._settings[game.white].color_on(game.seat.board) is Color.BLACK:
                    sides = game.black, game.white
            pairs.add(self.key(*sides))
        return pairs

    def named(self, pair: Pair) -> Message:
        names = [self._names.get(player, player) for player in pair if player]
        return joined(names, " - ") if pair[1] else msg("the bye for {name}", name=names[0])
