"""Find the game that a result is meant for, and the games that still wait for one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from swissopt.director.entries.lookup import find_player
from swissopt.director.progress import chosen_sections
from swissopt.formats.sheets.results import is_one_sided, parse_typed_result, split_typed_line
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, action, itemized, msg, sentences
from swissopt.models.outcome_labels import result_label
from swissopt.models.players import fold
from swissopt.models.progress import describe_game, paired_round
from swissopt.models.rounds import Game, Result
from swissopt.models.sections import section_argument, section_of, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import teams_by_player

_MIRRORED = {
    result: other for result in Result for other in Result if other.outcomes == result.outcomes[::-1]
}


class Slip(NamedTuple):
    """A result as it is handed in. Where it names the players, they must still be on that board."""

    board: int
    result: Result
    round: int | None = None
    players: tuple[str, str] | None = None


class PairedGame(NamedTuple):
    round: int
    game: Game
    is_locked: bool  # whether its section has paired a later round

    def slip(self, result: Result) -> Slip:
        return Slip(self.game.board, result, self.round, (self.game.white, self.game.black))


class Answer(NamedTuple):
    """What a line at the prompt stands for."""

    slip: Slip
    is_by_name: bool = False


class Games:
    """The games of one section or of all, for looking up by board or by player."""

    def __init__(self, tournament: Tournament, section: str | None = None) -> None:
        self._tournament = tournament
        self._sections = chosen_sections(tournament, section)
        self._ids = {player for chosen in self._sections for player in chosen.ids}
        self._paired = {player: len(s.rounds) for s in sections_of(tournament) for player in s.ids}

    def meant_by(self, slip: Slip) -> PairedGame:
        games = self._in_reach(slip.round, lambda game: game.board == slip.board)
        if not games:
            raise self._no_board(slip.board, slip.round)
        games = [found for found in games if slip.players in (None, (found.game.white, found.game.black))]
        if not games:
            raise OutOfTurnError(
                msg(
                    "Board {board} of round {round} now has other players, so the result was not saved. "
                    "Enter it again.",
                    board=slip.board,
                    round=slip.round or self._latest(),
                )
            )
        return self._only(games, lambda _: slip.result)

    def awaited(self, number: int | None) -> list[PairedGame]:
        """Return the open games of that round, or of each section's earliest, and then the postponed ones."""
        games = self._in(number, lambda game: game.result in (Result.PENDING, Result.POSTPONED))
        open_games: list[PairedGame] = []
        for section in self._sections:
            own = [found for found in games if not found.game.result and found.game.white in section.ids]
            open_games += [found for found in own if found.round == own[0].round]
        open_games.sort(key=lambda found: (found.game.board, found.round))
        return open_games + [found for found in games if found.game.result is Result.POSTPONED]

    def read_line(self, line: str, asked: PairedGame, number: int | None) -> Answer:
        """Understand a result for the game that was asked about, or a board or a name and its result."""
        who, text = split_typed_line(line)
        result = parse_typed_result(text)
        if not who:
            return Answer(asked.slip(result))
        if asked.is_locked and not asked.game.result:
            number = asked.round  # an earlier round is being filled in, so its boards are the ones meant
        if who.isdecimal() and len(who) < 10:
            return Answer(self.meant_by(Slip(int(who), result, number)).slip(result))
        return Answer(self._own_result(who, result, is_one_sided(text), number), is_by_name=True)

    def _own_result(self, who: str, result: Result, is_own: bool, number: int | None) -> Slip:
        entered = tuple(player for player in self._tournament.players if player.id in self._ids)
        try:
            player = find_player(Tournament(self._tournament.settings, entered), who)
        except InputError:
            self._refuse_team(who)
            raise
        games = self._in_reach(number, lambda game: player.id in (game.white, game.black))
        if not games:
            latest = number or self._paired[player.id] or 1
            fault = msg("{name} has no game in round {round}.", name=player.name, round=latest)
            raise InputError(sentences(fault, self._if_a_reserve_played(player.id)))

        def white_first(game: Game) -> Result:
            is_even = result.outcomes[0] is result.outcomes[1]
            return result if is_even or game.white == player.id else _MIRRORED[result]

        found = self._only(games, white_first)
        if not is_own and white_first(found.game) is not result:
            raise InputError(
                msg(
                    "{name} has Black, so {result} could be read either way. After a name, type that "
                    "player's own result: 1, 0 or =, and + or - for a forfeit.",
                    name=player.name,
                    result=result.value,
                )
            )
        return found.slip(white_first(found.game))

    def _refuse_team(self, who: str) -> None:
        for player, team in teams_by_player(self._tournament).items():
            if player in self._ids and fold(who) in (fold(team.name), *fold(team.name).split()):
                where = section_argument(section_of(self._tournament, player))
                raise InputError(
                    msg(
                        "{team} is a team, and results are entered board by board. Type a board's number or "
                        "a player's name before the result. For a match that is not played, use `{remedy}`.",
                        team=team.name,
                        remedy=action("forfeit", teams=..., **where),
                    )
                )

    def _if_a_reserve_played(self, player: str) -> Message | None:
        if not (team := teams_by_player(self._tournament).get(player)):
            return None
        return msg(
            "If they did play for {team}, first set its line-up with `{remedy}`.",
            team=team.name,
            remedy=action(
                "lineup",
                team=team.name,
                players=...,
                **section_argument(section_of(self._tournament, player)),
            ),
        )

    def _in(self, number: int | None, fits: Callable[[Game], bool]) -> list[PairedGame]:
        named = paired_round(self._tournament, number)
        return [
            PairedGame(r.number, game, r.number < max(self._paired[game.white], self._paired[game.black]))
            for r in (self._tournament.rounds if number is None else [named])
            for game in r.games
            if fits(game) and (game.white in self._ids or game.black in self._ids)
        ]

    def _in_reach(self, number: int | None, fits: Callable[[Game], bool]) -> list[PairedGame]:
        """Without a round, those are the games of each section's latest, and the postponed ones."""
        games = self._in(number, fits)
        return [g for g in games if number or not g.is_locked or g.game.result is Result.POSTPONED]

    def _only(self, games: Sequence[PairedGame], result_of: Callable[[Game], Result]) -> PairedGame:
        """A game that is being played goes before a postponed one, since no result is lost by that."""
        latest = [found for found in games if not found.is_locked]
        if len(games) == 1 or (len(latest) == 1 and not latest[0].game.result):
            return (latest or games)[0]
        choices = (
            msg(
                "round {round}, {game} ({result}): {remedy}",
                round=number,
                game=describe_game(self._tournament, game),
                result=result_label(game.result),
                remedy=action("record", board=game.board, result=result_of(game).value, round=number),
            )
            for number, game, _ in games
        )
        heading = msg("More than one game could be meant, so nothing was saved. Say which round it is:")
        raise InputError(itemized(heading, choices))

    def _latest(self) -> int:
        return max((len(section.rounds) for section in self._sections), default=0) or 1

    def _no_board(self, board: int, number: int | None) -> InputError:
        games = [found for found in self._in(number, lambda _: True) if number or not found.is_locked]
        rounds, boards = {found.round for found in games}, [found.game.board for found in games]
        values = {"board": board, "round": number or max(rounds, default=self._latest())}
        if not games:
            fault = msg("Round {round} has no board {board}. It has no games.", **values)
        else:
            values |= {"first": min(boards), "last": max(boards)}
            fault = (
                msg("Round {round} has no board {board}. Its boards run from {first} to {last}.", **values)
                if len(rounds) == 1
                else msg(
                    "No section's latest round has a board {board}. They run from {first} to {last}.",
                    **values,
                )
            )
        if any(r.number in rounds and bye.seat for r in self._tournament.rounds for bye in r.byes):
            fault = sentences(
                fault, msg("A board that a team leaves empty has no number, and needs no result.")
            )
        return InputError(self._sections[0].about(fault) if len(self._ids) < len(self._paired) else fault)
