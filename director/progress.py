"""Where a tournament stands, and whether a step is in turn."""

import shlex
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple, Protocol

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import LimitError, OutOfTurnError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.progress import field_of as field_of
from swissopt.models.progress import game_on as game_on
from swissopt.models.progress import paired_round as paired_round
from swissopt.models.progress import unfinished_rounds as unfinished_rounds
from swissopt.models.rounds import Game, Outcome, Round
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import KNOCKOUT, scheduled


class Spell(Protocol):
    """Writes out a command for this tournament, as the director can paste it."""

    def __call__(self, command: str, *words: str) -> str: ...


class Step(NamedTuple):
    purpose: str
    command: str


def plain_spell(directory: Path) -> Spell:
    return lambda command, *words: shlex.join(["swissopt", command, str(directory), *words])


def is_unpaired(tournament: Tournament, round_: Round) -> bool:
    """Whether a round's file was only begun. Without a game, it counts if it leaves no two to be paired."""
    if round_.games:
        return False
    listed = {bye.player for bye in round_.byes}
    left = sum(p.is_entered(round_.number) and p.id not in listed for p in tournament.players)
    return bool(scheduled(tournament.settings.rules)) or not listed or left > 1


def is_over(tournament: Tournament) -> bool:
    planned = tournament.settings.rounds
    is_paired = planned is not None and len(tournament.rounds) >= planned
    return is_paired and not unfinished_rounds(tournament) and not undecided_games(tournament)


def undecided_games(tournament: Tournament) -> list[tuple[int, Game]]:
    """Return the games of a knockout, with their rounds, whose result does not say who advances."""
    if scheduled(tournament.settings.rules) != KNOCKOUT:
        return []
    from swissopt.systems.knockout.rounds import undecided

    return undecided(tournament)


def no_such_round(tournament: Tournament, number: int) -> OutOfTurnError:
    remedy = (
        "Its length follows from the number of players."
        if scheduled(tournament.settings.rules)
        else f"To extend it, set `rounds = {number}` in tournament.toml."
    )
    end = tournament.settings.rounds
    return OutOfTurnError(f"The tournament ends with round {end}, so there is no round {number}. {remedy}")


def next_step(tournament: Tournament) -> Step:
    """Return the step that the tournament is waiting for."""
    paired = len(tournament.rounds)
    if unfinished := unfinished_rounds(tournament):
        return Step(f"enter the results of round {unfinished[0].number}", "result")
    if undecided := undecided_games(tournament):
        number, game = undecided[0]
        return Step(f"say who advances from round {number}, {describe_game(tournament, game)}", "advance")
    if paired and is_unpaired(tournament, tournament.rounds[-1]):
        if scheduled(tournament.settings.rules):
            return Step(f"take back round {paired}, which has no games", "unpair")
        return Step(f"pair the players of round {paired}, which has no games", "repair")
    if is_over(tournament):
        return Step("see the final standings", "standings")
    return Step(f"pair round {paired + 1}", "solve-round")


def no_shows(before: Tournament, field: Collection[str], spell: Spell, is_saved: bool) -> list[str]:
    """Return a warning for each player of the next round's field who forfeited the last one."""
    number, wanted, warnings = len(before.rounds), set(field), []
    can_repair = is_saved and not scheduled(before.settings.rules)
    if scheduled(before.settings.rules):
        # Those who are known to be away are paired all the same, and need no warning.
        wanted &= set(players_to_pair(before, number)) & set(players_to_pair(before))
    for game in before.rounds[-1].games if number else ():
        for player, outcome in zip((game.white, game.black), game.result.outcomes, strict=True):
            if outcome is Outcome.FORFEIT_LOSS and player in wanted:
                commands = [spell("repair", "--absent", player)] if can_repair else []
                heading = (
                    f"{before.by_id[player].name} (id {player}) did not turn up in round {number}, and is "
                    f"{'' if is_saved else 'to be '}paired in round {number + 1}. If they have left:"
                )
                warnings.append("\n  ".join([heading, *commands, spell("withdraw", player)]))
    return warnings


def describe_game(tournament: Tournament, game: Game) -> str:
    return f"board {game.board}, {tournament.by_id[game.white].name} - {tournament.by_id[game.black].name}"


def require_pairable(tournament: Tournament) -> None:
    """Raise unless it is the next round's turn."""
    number, planned = len(tournament.rounds) + 1, tournament.settings.rounds
    past_the_end = planned is not None and number > planned
    open_boards = [
        f"  round {round_.number}, {describe_game(tournament, game)}"
        for round_ in tournament.rounds
        for game in round_.open_games
    ]
    if open_boards:
        heading = (
            "The last round is already paired" if past_the_end else f"Round {number} cannot be paired yet"
        )
        remedy = "Enter the results with `swissopt result`, or in the round's file."
        raise OutOfTurnError("\n".join([f"{heading}. These boards have no result:", *open_boards, remedy]))
    if tournament.rounds and is_unpaired(tournament, tournament.rounds[-1]):
        raise OutOfTurnError(
            f"The file of round {number - 1} has no games, so round {number} cannot be paired yet. "
            "Pair its players with `swissopt repair`, or remove it with `swissopt unpair`."
        )
    if number > MAX_ROUNDS:
        raise LimitError(f"A tournament can have at most {MAX_ROUNDS} rounds.")
    if past_the_end:
        raise no_such_round(tournament, number)
