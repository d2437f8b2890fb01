"""What a pairing system may offer, and what a director is told who asks a system for more."""

from enum import Enum, auto

from swissopt.models.messages import Argument, Message, action, msg


class Feature(Enum):
    """Code outside this package asks whether a system supports one of these, and never what it is called."""

    COLORS = auto()  # a game has two sides, White and Black
    COLOR_LOT = auto()  # the first color is drawn by lot
    CRITERIA = auto()  # the solver pairs score groups by a rule set, so there is a model to export or to ask
    WAIVERS = auto()  # a dead end can be left by allowing a hard constraint to be broken
    FIXED_BOARDS = auto()
    ABSENCES = auto()  # a player may announce a round away, and play on afterward
    SCORING_BYES = auto()  # such a round may earn points
    REPAIR = auto()  # a paired round can be mended around no-shows and latecomers
    ACCELERATION = auto()
    KEEP_APART = auto()
    LOOK_AHEAD = auto()
    FROZEN_NUMBERS = auto()  # the rules forbid a change of pairing numbers after the first rounds
    SCHEDULE = auto()  # every round is known in advance, and a free round is no bye
    TEAMS = auto()  # the entrants are teams, and a match is a list of games
    BRACKET = auto()  # winners advance, and players rank by the stage that they reach


def lack_of(feature: Feature) -> Message:
    """Return what cannot be done without a feature, and what to do instead."""
    record = action("record")
    return {
        Feature.CRITERIA: msg("There is no proposal to judge and no model to export."),
        Feature.WAIVERS: msg("There is no rule to break. Leave out {allow}.", allow=Argument("allow")),
        Feature.FIXED_BOARDS: msg(
            "So no board can be fixed. The column `seed` sets the draw before round 1."
        ),
        Feature.ABSENCES: msg("So no bye can be given. Enter a forfeit with `{remedy}`.", remedy=record),
        Feature.SCORING_BYES: msg(
            "So there are no byes that score. For a player who will be away, {kind} writes the game as a "
            "forfeit.",
            kind=Argument("kind", "zero"),
        ),
        Feature.REPAIR: msg("So nobody can be paired anew. Enter a forfeit with `{remedy}`.", remedy=record),
    }.get(feature, msg("It does not offer that step."))
