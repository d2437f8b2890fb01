"""How far each player of a knockout has got, which ranks them in place of a score."""

from typing import NamedTuple

from swissopt.models.knockout import Bracket, bracket_of
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament


class Progress(NamedTuple):
    level: int  # higher is better
    words: str
    withdrew: bool = False  # while still in; leaving after a loss is no withdrawal
    displaced: bool = False  # won, by a correction, after the next round was paired with somebody else


def progress_of(tournament: Tournament) -> dict[str, Progress]:
    return {i: p for section in sections_of(tournament) for i, p in progress_in(bracket_of(section)).items()}


def progress_in(bracket: Bracket) -> dict[str, Progress]:
    """Of two players who reached one stage, one who is still in stands above one who is out."""
    players = bracket.section.tournament.by_id
    found = dict.fromkeys(bracket.section.ids, Progress(0, "Not in the bracket"))
    for depth, stage in enumerate(bracket.stages, start=1):
        name = f"the {stage.name.lower()}"
        for match in stage.matches:
            for player in filter(None, match.sides):
                last = players[player].last_round
                if not match.settled:
                    found[player] = Progress(2 * depth + 1, f"In {name}")
                elif match.game and player == match.winner:
                    found[player] = Progress(2 * depth + 2, "Winner")  # unless a later stage follows
                elif player == match.winner:
                    found[player] = Progress(2 * depth + 2, "Winner by walkover")
                else:
                    found[player] = Progress(2 * depth, f"Out in {name}", not match.game and last is not None)
        # A winner whose place a paired round gave to somebody else has gone no further.
        following = bracket.stages[depth : depth + 1]
        seated = {side for later in following for match in later.matches for side in match.sides}
        for match in stage.matches if following else ():
            if match.winner and match.winner not in seated:
                found[match.winner] = Progress(2 * depth, f"Out in {name}", displaced=True)
    return found
