"""How far each player of a knockout has got, which ranks them in place of a score."""

from swissopt.models.messages import Message, msg
from swissopt.models.sections import Section
from swissopt.scoring.basis import Progress
from swissopt.systems.knockout.bracket import Stage, bracket_of


def progress_in(section: Section) -> dict[str, Progress]:
    """Of two players who reached one stage, one who is still in stands above one who is out."""
    bracket, players = bracket_of(section), section.tournament.by_id
    found = dict.fromkeys(section.ids, Progress(0, msg("Not in the bracket")))
    for depth, stage in enumerate(bracket.stages, start=1):
        still_in, out = _labels(stage)
        for match in stage.matches:
            for player in filter(None, match.sides):
                last = players[player].last_round
                if not match.settled:
                    found[player] = Progress(2 * depth + 1, still_in)
                elif match.game and player == match.winner:
                    found[player] = Progress(2 * depth + 2, msg("Winner"))  # unless a later stage follows
                elif player == match.winner:
                    found[player] = Progress(2 * depth + 2, msg("Winner by walkover"))
                else:
                    found[player] = Progress(2 * depth, out, not match.game and last is not None)
        # A winner whose place a paired round gave to somebody else has gone no further.
        following = bracket.stages[depth : depth + 1]
        seated = {side for later in following for match in later.matches for side in match.sides}
        for match in stage.matches if following else ():
            if match.winner and match.winner not in seated:
                found[match.winner] = Progress(2 * depth, out, displaced=True)
    return found


def _labels(stage: Stage) -> tuple[Message, Message]:
    """Return the words for a player who is still in that stage, and for one who went out in it."""
    players = 2 * len(stage.matches)
    return {
        2: (msg("In the final"), msg("Out in the final")),
        4: (msg("In the semifinals"), msg("Out in the semifinals")),
        8: (msg("In the quarterfinals"), msg("Out in the quarterfinals")),
    }.get(players) or (
        msg("In the round of {players}", players=players),
        msg("Out in the round of {players}", players=players),
    )
