"""Why a player has this color."""

from swissopt.models.colors import Strength, color_difference
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color, Outcome
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.words import Reason, counted, listed, ordinal
from swissopt.solver.rules.allocation import Allocation
from swissopt.solver.rules.max_weight import lower_difference_has_white
from swissopt.solver.rules.rule_sets import RuleSet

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


def color_reasons(causes: Causes, player: int, opponent: int, color: Color) -> list[Reason]:
    """Explain the color that the player was given against this opponent."""
    field = causes.field
    me, other = field.players[player], field.players[opponent]
    higher = me if player < opponent else other
    rules = causes.inquiry.rules
    allocation = causes.inquiry.allocation(min(player, opponent), max(player, opponent))
    by_rule = allocation.color if higher is me else allocation.color.opposite
    rule = _RULE[max(rules.due(me).strength, rules.due(other).strength)]
    if by_rule is not color:
        text = f"The rules would give {me.name} {by_rule.title()} here, but the colors were set otherwise."
        return [Reason(rule, allocation.article, text)]
    if rules.colors is lower_difference_has_white:
        own, theirs = (f"{n:+}" if (n := color_difference(one.colors)) else "0" for one in (me, other))
        text = f"In Whites less Blacks, {me.name} is at {own} and {other.name} at {theirs}: {allocation.why}."
        return [Reason(allocation.article, "", text)]
    text = " ".join(
        filter(None, (history(causes, me), _decision(rules, me, other, higher, color, allocation)))
    )
    reasons = [Reason(rule, allocation.article, text)]
    if rules.due(me) == rules.due(other) and rules.due(me).strength is Strength.ABSOLUTE:
        leader = me if me.topscorer else other
        if leader.topscorer:
            text = (
                "Two such players may meet only in the final round, when one has over half of the possible "
                f"points, as {leader.name} has. A color may then come three times running, or go three ahead."
            )
            reasons.append(Reason("absolute-color", "C3", text))
    for one in (me, other):
        if one.colors:
            text = f"The colors of {one.name} so far: {', '.join(_LETTERS[c] for c in one.colors)}."
            reasons.append(Reason(rule, allocation.article, text, detail=True))
    return reasons


def history(causes: Causes, player: PlayerState) -> str:
    """The player's colors, what they are due, and the rounds that did not count."""
    skipped = [step for step in causes.steps[player.id] if step.outcome in _UNPLAYED]
    if len(skipped) > 2:
        gaps = f"{len(skipped)} byes and forfeits"
    else:
        gaps = listed([f"the {_UNPLAYED[step.outcome]} in round {step.round}" for step in skipped])
    aside = f" ({gaps} gave no color)" if skipped else ""
    colors, (due, strength) = player.colors, causes.inquiry.rules.due(player)
    if due is None:
        return f"{player.name} has not played a game yet{aside}." if causes.field.position.round > 1 else ""
    # Only the part of the history that makes the claim.
    last = _LETTERS[colors[-1]]
    if strength is Strength.MILD:
        had = f"last had {last}"
    elif len(colors) == 1:
        had = f"has had only {last}"
    elif strength is Strength.ABSOLUTE and colors[-2] == colors[-1] != due.title()[0]:
        had = f"had {last} in the last two games"
    else:
        had = f"has had {counted(colors.count('W'), 'White')} and {counted(colors.count('B'), 'Black')}"
    claim = "must have" if strength is Strength.ABSOLUTE else "is due"
    return f"{player.name} {had}{aside}, and so {claim} {due.title()}."


def _decision(
    rules: RuleSet,
    me: PlayerState,
    other: PlayerState,
    higher: PlayerState,
    color: Color,
    allocation: Allocation,
) -> str:
    got, article = color.title(), allocation.article
    if article == "29E2":
        return f"Colors alternate down the boards from one toss, so {me.name} has {got}."
    if article == "5.2.5":
        odd = higher.color_number % 2
        drawn = (
            (color if higher is me else color.opposite)
            if odd
            else (color.opposite if higher is me else color)
        )
        if higher is me and higher.color_number == 1:
            return f"{me.name} has {got} by lot."
        place = f", in which {higher.name} is {ordinal(higher.color_number)}" * (higher.color_number > 1)
        lot = f"The lot gave the top seed {drawn.title()}, and colors alternate down the seeding{place}"
        return f"{lot}, so {me.name} has {got}."
    due = rules.due(me).color
    if due is None:
        return f"{other.name} is due {color.opposite.title()}, which leaves {got}."
    if due is not rules.due(other).color:
        return ""
    winner = me if color is due else other
    if allocation.why:
        why = allocation.why.format(other=due.opposite.title())
    elif article == "5.2.2":
        both_must = me.preference.strength is other.preference.strength
        why = (
            f"has the stronger claim, {'with colors further out of balance' if both_must else _claim(winner)}"
        )
    elif article == "5.2.3":
        why = f"had {due.opposite.title()} when their colors last differed"
    else:
        why = "ranks higher"
    if winner is me:
        return f"{other.name} is due {due.title()} too, but {me.name} {why}."
    again = " again" * (me.colors[-1] == got[0])
    return f"But {other.name} is due {due.title()} too, and {why}, so {me.name} has {got}{again}."


def _claim(player: PlayerState) -> str:
    due, strength = player.preference
    assert due is not None
    had, lead = due.opposite.title(), abs(color_difference(player.colors))
    if strength is Strength.ABSOLUTE and lead < 2:
        return f"after {had} twice running"
    return f"with {counted(lead, had)} too many"
