"""Where "Next" leads after the last result: to the standings, the prizes, and then printing."""

from swissopt.api.results import awaited_step, closing_steps
from swissopt.director.progress import NextStep
from swissopt.models.messages import action, msg
from swissopt.models.tournament import Tournament


def steps_left(tournament: Tournament) -> list[NextStep]:
    """Return the awaited step, and once that is the final standings, also the steps that follow them."""
    step = awaited_step(tournament)
    if step.action.operation != "standings":
        return [step]
    setting_up = NextStep(msg("Next, set the prizes:"), action("configure", part="prize"))
    return [step, *([] if tournament.settings.prizes else [setting_up]), *closing_steps(tournament)]


def step_from(screen: str, tournament: Tournament) -> NextStep | None:
    """Looking at a screen changes no file, so the screen that is open says how far the director has come."""
    steps = steps_left(tournament)
    if len(steps) == 1:
        return steps[0]
    standings, prizes, printing = steps
    onward = {
        "standings": prizes,
        "settings": prizes if tournament.settings.prizes else printing,
        "prizes": printing if tournament.settings.prizes else prizes,
        "print": None,
    }
    return onward.get(screen, standings)
