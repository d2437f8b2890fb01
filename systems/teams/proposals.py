"""Read the matches off a round of games that was drawn up by hand."""

from swissopt.models.errors import InputError
from swissopt.models.messages import msg
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.models.teams.rosters import by_player, teams_of


def proposed_matches(section: Section, proposal: Round) -> Round:
    """Return the proposal as a round of the teams. One game is enough to stand for its match.

    A match's first game gives the teams' colors. It is taken for board 1, unless it has a seat.
    """
    team_of = by_player(teams_of(section))
    matches: list[Game] = []
    opponent: dict[str, str] = {}
    for game in proposal.games:
        white, black = team_of.get(game.white), team_of.get(game.black)
        if white is None and black is None:
            continue  # another section's
        if white is None or black is None or white.id == black.id:
            a, b = section.names(game.white), section.names(game.black)
            raise InputError(
                msg("{a} and {b} are not in two teams of one section. Change that game.", a=a, b=b)
            )
        if section.settings.teams.color_on(game.seat.board if game.seat else 1) is Color.BLACK:
            white, black = black, white
        if white.id not in opponent:
            matches.append(Game(len(matches) + 1, white.id, black.id))
        for team, other in ((white, black), (black, white)):
            if opponent.setdefault(team.id, other.id) != other.id:
                raise InputError(
                    msg(
                        "{team} would play more than one team. Give all its games one opponent.",
                        team=team.name,
                    )
                )
    resting = (team_of.get(bye.player) for bye in proposal.byes if bye.kind is PlayerOutcome.BYE)
    byes = dict.fromkeys(Bye(team.id) for team in resting if team and team.id not in opponent)
    return Round(proposal.number, tuple(matches), tuple(byes))
