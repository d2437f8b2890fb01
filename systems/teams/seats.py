"""Why a player of a team has this board and this color, or no game."""

from swissopt.models.messages import Message, msg, sentences
from swissopt.models.rounds import Color, Round
from swissopt.models.sections import Section
from swissopt.models.teams.line_ups import default_line_up
from swissopt.models.teams.rosters import Team
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import color_name, listed, ordinal, set_otherwise
from swissopt.systems.explainer import Why, game_headline, idle_headline


class Seating:
    def __init__(self, section: Section, round_: Round, team: Team, player: str) -> None:
        self._team, self._number, self._settings = team, round_.number, section.settings.teams
        self._by_id = section.tournament.by_id
        self._player = self._by_id[player]
        self._names = {"name": named(self._player), "team": team.name}
        self._game = next((game for game in round_.games if player in (game.white, game.black)), None)
        row = self._game or next((bye for bye in round_.byes if bye.player == player), None)
        self._board = row.seat.board if row and row.seat else None
        usual = default_line_up(team, round_.number, self._settings)
        self._usual_board = usual.index(player) + 1 if player in usual else None

    def after(self, team: Why) -> Why:
        """Return the player's answer, which goes on from that of their team."""
        player, name, game = self._player.id, named(self._player), self._game
        belongs = sentences(msg("{name} is a member of {team}.", **self._names), team.headline)
        reasons = [self._reason(Kind.TEAM, belongs, opponent=team.opponent), *team.reasons]
        if team.opponent is not None:
            reasons.append(self._reason(Kind.LINE_UP, self._line_up(), board=self._board))
        if game is None or team.color is None:
            return Why(player, None, None, idle_headline(self._number, name, has_bye=False), reasons)
        color, opponent = (Color.WHITE, game.black) if game.white == player else (Color.BLACK, game.white)
        if self._board is not None:
            reasons.append(self._color(self._board, team.color, color))
        headline = game_headline(self._number, name, color, named(self._by_id[opponent]))
        return Why(player, opponent, color, headline, reasons)

    def _reason(self, kind: Kind, text: Message, **facts: object) -> Reason:
        return Reason(kind.value, "", kind, text, (self._team.id,), facts)

    def _line_up(self) -> Message:
        if self._board is None:
            return self._left_out()
        if not self._team.available(self._number):
            return msg("{team} is away, so its players' games are written as forfeits.", team=self._team.name)
        if self._board == self._usual_board:
            seat = msg("So {name} is on board {board} of the match.", board=self._board, **self._names)
            seat = sentences(self._on_the_roster(), seat)
        else:
            seat = msg(
                "The line-up of {team} was changed, and has {name} on board {board} of the match.",
                board=self._board,
                **self._names,
            )
        unopposed = msg("The other team left that board empty, which gives a win by forfeit.")
        return sentences(seat, None if self._game else unopposed)

    def _left_out(self) -> Message:
        if self._player not in self._team.available(self._number):
            return msg(
                "{name} is not available for this round, and so is not in the line-up.",
                **self._names,
            )
        if self._usual_board:
            return msg("The line-up of {team} was changed, and leaves out {name}.", **self._names)
        reserve = msg("The boards are filled before that place, so {name} is a reserve.", **self._names)
        return sentences(self._on_the_roster(), reserve)

    def _on_the_roster(self) -> Message:
        place, available = self._team.roster.index(self._player), self._team.available(self._number)
        away = [named(player) for player in self._team.roster[:place] if player not in available]
        return sentences(
            msg("{name} is {place} on the roster of {team}.", place=ordinal(place + 1), **self._names),
            msg("Higher on the roster, but not available: {names}.", names=listed(away)) if away else None,
        )

    def _color(self, board: int, of_team: Color, color: Color) -> Reason:
        is_same = self._settings.color_on(board) is Color.WHITE
        values = {"team": self._team.name, "color": color_name(of_team), "board": board}
        if color is not (by_rule := of_team if is_same else of_team.opposite):
            return self._reason(Kind.NOT_BY_THE_RULES, set_otherwise(self._player, by_rule), color=by_rule)
        if board == 1 and is_same:
            rule = msg("The color of {team} is its color on board 1.", **values)
        elif is_same:
            rule = msg(
                "By the event's board colors, a team with {color} has it on board {board} too.", **values
            )
        else:
            rule = msg(
                "By the event's board colors, a team with {color} has the other color on board {board}.",
                **values,
            )
        outcome = msg("So {name} has {color}.", name=named(self._player), color=color_name(color))
        return self._reason(Kind.BOARD_COLOR, sentences(rule, outcome), color=color)
