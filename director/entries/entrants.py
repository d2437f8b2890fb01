"""Guards that hold alike for a player and for a whole team, with remedies that name either."""

from swissopt.director.entries.guards import require_entered
from swissopt.director.teams.entrants import Entrant, entrants_for
from swissopt.director.teams.lookup import locate_team
from swissopt.models.errors import InputError
from swissopt.models.messages import Action, Message, action, msg, sentences
from swissopt.models.tournament import Tournament


def entered_team(tournament: Tournament, text: str, section: str | None = None) -> Entrant:
    _, team = locate_team(tournament, text, section)
    return entrants_for(tournament)[team.roster[0].id]


def step_for(entrant: Entrant, operation: str, **arguments: object) -> Action:
    """Return an operation on a player, or on a team, as a remedy."""
    named = {"team": entrant.typed} if entrant.team else {"player": entrant.typed}
    return action(operation, **named, **section_argument(entrant), **arguments)


def section_argument(entrant: Entrant) -> dict[str, str]:
    """Two sections may each have a team of one name, whereas a player's id is the event's."""
    return {"section": entrant.section.name} if entrant.team and entrant.section.name else {}


def require_taking_part(entrant: Entrant, number: int) -> None:
    ranked = entrant.ranked
    if entrant.team and ranked.first_round <= number and not ranked.is_entered(number):
        raise InputError(
            msg(
                "Team {team} is withdrawn from round {round}. To bring it back, use `{remedy}`.",
                team=ranked.name,
                round=number,
                remedy=step_for(entrant, "return_player"),
            )
        )
    require_entered(ranked, number)


def require_no_bye(entrant: Entrant, number: int) -> None:
    if entrant.ranked.requested_bye(number) is not None:
        asked = msg("{name} has asked for a bye in round {round}.", name=entrant.ranked.name, round=number)
        raise cancel_first(asked, step_for(entrant, "bye", round=number, cancel=True))


def cancel_first(obstacle: Message, remedy: Action) -> InputError:
    return InputError(sentences(obstacle, msg("Cancel that first: `{remedy}`.", remedy=remedy)))
