"""What is left to do once the final standings are known."""

from swissopt.director.progress import NextStep
from swissopt.models.messages import action, msg
from swissopt.models.tournament import Tournament


def closing_steps(tournament: Tournament) -> list[NextStep]:
    """Return the prizes, if there are any, and then printing."""
    printing = NextStep(msg("Next, print the results:"), action("report"))
    prizes = NextStep(msg("Next, see who wins the prizes:"), action("prizes"))
    return [prizes, printing] if tournament.settings.prizes else [printing]
