"""How the desk says a message: a step by its name on the screen, and never as a command."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from swissopt.models.messages import Action, Argument, Message, Voice, msg, verbatim

_STEPS = {
    "add_player": msg("Add a player"),
    "adjust": msg("Bonus or penalty"),
    "advance": msg("Say who advances"),
    "bye": msg("Give a bye"),
    "check": msg("Check the event"),
    "configure": msg("Settings"),
    "explain": msg("Ask why"),
    "export_trf": msg("Print and export"),
    "fix": msg("Fix a board"),
    "forfeit": msg("Forfeit the match"),
    "import_players": msg("Read a newer list"),
    "lineup": msg("Change the line-up"),
    "move": msg("Move to another section"),
    "pair": msg("Pair the round"),
    "playoff": msg("Record a play-off"),
    "prizes": msg("See the prizes"),
    "record": msg("Enter results"),
    "rename_team": msg("Rename the team"),
    "repair": msg("No-show or latecomer"),
    "report": msg("Print the sheets"),
    "return_player": msg("Bring a player back"),
    "rosters": msg("See the teams"),
    "schedule": msg("All the rounds"),
    "set_table": msg("Set a fixed table"),
    "standings": msg("See the standings"),
    "status": msg("See the overview"),
    "unpair": msg("Take the round back"),
    "withdraw": msg("Withdraw a player"),
}
_TEAM_STEPS = {
    "move": msg("Change the team or board"),
    "return_player": msg("Bring the team back"),
    "withdraw": msg("Withdraw the team"),
}
_ARGUMENTS = {
    "absent": msg("Absent"),
    "after": msg("After round"),
    "allow": msg("Rules to give up"),
    "arrive": msg("Who has arrived after all?"),
    "board": msg("Place in the team"),
    "boards": msg("Boards in a match"),
    "encoding": msg("Encoding"),
    "fide_id": msg("FIDE id"),
    "force": msg("All the same"),
    "kind": msg("Kind of bye"),
    "map": msg("Check the columns"),
    "missed": msg("For each missed round"),
    "player": msg("Player"),
    "players": msg("Players"),
    "rating": msg("Rating"),
    "reason": msg("Reason"),
    "round": msg("Round"),
    "rounds": msg("Rounds"),
    "rules": msg("Rules"),
    "section": msg("Section"),
    "table": msg("Fixed table"),
    "team": msg("Team"),
    "time_control": msg("Time control"),
    "why_not": msg("Why not"),
}
# Where a message means one choice of a field, the choice is named as the form shows it.
_CHOICES = [(Argument("kind", "zero"), msg("Kind of bye: zero-point bye"))]


def step_label(action: Action) -> Message:
    """Return what a remedy's button says."""
    arguments = dict(action.arguments)
    label = _STEPS.get(action.operation, verbatim(action.command))
    if arguments.get("cancel"):
        label = msg("Take back")
    elif arguments.get("part") == "prize":
        label = msg("Set the prizes")
    elif "team" in arguments:
        label = _TEAM_STEPS.get(action.operation, label)
    section = arguments.get("section")
    return (
        msg("{step}: {section}", step=label, section=section)
        if isinstance(section, str) and section
        else label
    )


@dataclass(frozen=True)
class DeskVoice(Voice):
    has_forms = True
    folder: Path | None = None  # the event's, from which its files are named

    def say(self, value: object) -> str:
        if isinstance(value, Message) and value.values:
            value = replace(value, values={name: self._short(item) for name, item in value.values.items()})
        return super().say(self._short(value))

    def _short(self, value: object) -> object:
        """Return a path within the folder without the way to the folder, and any other value as it is."""
        if self.folder is None or not isinstance(value, str | Path):
            return value
        text, folder = str(value), str(self.folder)
        return self.folder.name or text if text == folder else text.removeprefix(folder + os.sep)

    def action(self, action: Action) -> str:
        return self.say(step_label(action))

    def argument(self, argument: Argument) -> str:
        field = _ARGUMENTS.get(argument.name, argument.name)
        label = next((label for choice, label in _CHOICES if choice == argument), field)
        return self.say(msg("“{label}”", label=label))
