"""Why a player has this color."""

from swissopt.models.colors import Strength, color_difference
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color, Outcome
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.words import Reason, counted, listed, ordinal

_UNPLAYED = {
    Outcome.FORFEIT_WIN: "forfeit",
    Outcome.FORFEIT_LOSS: "forfeit",
    Outcome.BYE: "bye",
    Outcome.FULL_BYE: "bye",
    Outcome.HALF_BYE: "bye",
}
_RULE = {
    Strength.NONE: "first-color",
    Strength.MILD: "color-alternation",
    Strength.STRONG: "color-equalization",
    Strength.ABSOLUTE: "absolute-color",
}
_LETTERS = {"W": "White", "B": "Black"}
_GAMES_ALOUD = 4


def color_reasons(causes: Causes, player: int, opponent: int, color: Color) -> list[Reason]:
    """Explain the color that the player was given against this opponent."""
    field = causes.field
    me, other = field.players[player], field.players[opponent]
    higher, lower = (me, other) if player < opponent else (other, me)
    allocation = causes.inquiry.rules.colors(higher, lower, field.position.first_color)
    by_rule = allocation.color if higher is me else allocation.color.opposite
    rule = _RULE[max(me.preference.strength, other.preference.strength)]
    if by_rule is not color:
        text = f"The rules would give {me.name} {by_rule.title()} here, but the colors were set otherwise."
        return [Reason(rule, allocation.article, text)]
    text = " ".join(
        filter(None, (history(causes, me), _decision(me, other, higher, color, allocation.article)))
    )
    reasons = [Reason(rule, allocation.article, text)]
    if me.preference == other.preference and me.preference.strength is Strength.ABSOLUTE:
        leader = me if me.topscorer else other
        if leader.topscorer:
            text = (
                "Two such players do not normally meet. In the final round they may if one has over half "
                f"of the points, as {leader.name} has, even if that gives somebody three of one color "
                "in a row or in excess."
            )
            reasons.append(Reason("absolute-color", "C3", text))
    if other.colors:
        reasons.append(Reason(rule, allocation.article, history(causes, other), detail=True))
    return reasons


def history(causes: Causes, player: PlayerState) -> str:
    """The player's colors, what they are due, and the rounds that did not count."""
    skipped = [step for step in causes.steps[player.id] if step.outcome in _UNPLAYED]
    if len(skipped) > 2:
        gaps = f"{len(skipped)} byes and forfeits"
    else:
        gaps = listed([f"the {_UNPLAYED[step.outcome]} in round {step.round}" for step in skipped])
    aside = f" ({gaps} gave no color)" if skipped else ""
    colors, (due, strength) = player.colors, player.preference
    if due is None:
        return f"{player.name} has not played a game yet{aside}." if causes.field.position.round > 1 else ""
    if len(colors) <= _GAMES_ALOUD:
        had = ", ".join(_LETTERS[letter] for letter in colors)
    else:
        run = colors[-1] == colors[-2]
        latest = f"the last two {_LETTERS[colors[-1]]}" if run else f"the last one {_LETTERS[colors[-1]]}"
        had = f"{counted(colors.count('W'), 'White')} and {counted(colors.count('B'), 'Black')}, {latest}"
    claim = {
        Strength.ABSOLUTE: f"must have {due.title()}",
        Strength.STRONG: f"is due {due.title()} to even them out",
        Strength.MILD: f"is due {due.title()} to alternate",
    }[strength]
    return f"{player.name} has had {had}{aside}, and so {claim}."


def _decision(me: PlayerState, other: PlayerState, higher: PlayerState, color: Color, article: str) -> str:
    got = color.title()
    if article == "5.2.5":
        odd = higher.color_number % 2
        drawn = (
            (color if higher is me else color.opposite)
            if odd
            else (color.opposite if higher is me else color)
        )
        place = f", in which {higher.name} is {ordinal(higher.color_number)}" * (higher.color_number > 1)
        lot = f"it gave the top seed {drawn.title()}, and colors alternate down the seeding{place}"
        return f"{me.name} has {got} by lot: {lot}."
    due = me.preference.color
    if due is None:
        return f"{other.name} is due {color.opposite.title()}, which leaves {got}."
    if article == "5.2.1":
        return ""
    winner = me if color is due else other
    if article == "5.2.2":
        why = f"{winner.name} has the stronger claim, {_claim(winner)}"
    elif article == "5.2.3":
        why = f"when their colors last differed, {winner.name} had {due.opposite.title()}"
    else:
        why = f"between equal claims the higher-ranked player, {winner.name}, comes first"
    again = " again" * (me.colors[-1] == got[0])
    link = "and" if winner is me else "but"
    return f"{other.name} is due {due.title()} too, {link} {why}, so {me.name} has {got}{again}."


def _claim(player: PlayerState) -> str:
    due, strength = player.preference
    assert due is not None
    had, lead = due.opposite.title(), abs(color_difference(player.colors))
    if strength is Strength.ABSOLUTE and lead < 2:
        return f"after {had} twice running"
    return f"with {counted(lead, 'more ' + had)} than {due.title()}s"
