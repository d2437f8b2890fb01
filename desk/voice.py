"""How the desk says a message: a step by its name on the screen, and never as a command."""

from dataclasses import dataclass

from swissopt.models.messages import Action, Argument, Message, Voice, msg, verbatim

_STEPS = {
    "add_player": msg("Add a player"),
    "adjust": msg("Bonus or penalty"),
    "advance": msg("Say who advances"),
    "bye": msg("Give a bye"),
    "check": msg("Check the event"),
    "explain": msg("Ask why"),
    "fix": msg("Fix a board"),
    "import_players": msg("Read a newer list"),
    "move": msg("Move to another section"),
    "pair": msg("Pair the round"),
    "playoff": msg("Record a play-off"),
    "prizes": msg("See the prizes"),
    "record": msg("Enter results"),
    "repair": msg("Repair the round"),
    "report": msg("Print the sheets"),
    "return_player": msg("Bring a player back"),
    "set_table": msg("Set a fixed table"),
    "standings": msg("See the standings"),
    "status": msg("See the overview"),
    "unpair": msg("Take the round back"),
    "withdraw": msg("Withdraw a player"),
}
_ARGUMENTS = {
    "absent": msg("Absent"),
    "after": msg("After round"),
    "encoding": msg("Encoding"),
    "force": msg("All the same"),
    "kind": msg("Kind of bye"),
    "map": msg("Check the columns"),
    "players": msg("Players"),
    "rating": msg("Rating"),
    "reason": msg("Reason"),
    "round": msg("Round"),
    "rounds": msg("Rounds"),
    "rules": msg("Rules"),
    "section": msg("Section"),
    "table": msg("Fixed table"),
    "time_control": msg("Time control"),
}


def step_label(action: Action) -> Message:
    """Return what a remedy's button says."""
    arguments = dict(action.arguments)
    label = _STEPS.get(action.operation, verbatim(action.command))
    if arguments.get("cancel"):
        label = msg("Take back")
    section = arguments.get("section")
    return (
        msg("{step}: {section}", step=label, section=section)
        if isinstance(section, str) and section
        else label
    )


@dataclass(frozen=True)
class DeskVoice(Voice):
    def action(self, action: Action) -> str:
        return self.say(step_label(action))

    def argument(self, argument: Argument) -> str:
        return self.say(msg("“{label}”", label=_ARGUMENTS.get(argument.name, argument.name)))
