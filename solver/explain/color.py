"""Why a player has this color."""

from swissopt.models.colors import Strength, color_difference
from swissopt.models.messages import Message, joined, msg, plural, sentences
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import color_name, listed, ordinal
from swissopt.solver.rules.allocation import Allocation, Ground
from swissopt.solver.rules.max_weight import lower_difference_has_white
from swissopt.solver.rules.rule_set import RuleSet
from swissopt.solver.rules.us_chess.improving import BaselineThenSwitches

_FORFEITS = (PlayerOutcome.FORFEIT_WIN, PlayerOutcome.FORFEIT_LOSS)
_BYES = (PlayerOutcome.BYE, PlayerOutcome.FULL_BYE, PlayerOutcome.HALF_BYE)
_RULE = {
    Strength.NONE: "first-color",
    Strength.MILD: "color-alternation",
    Strength.STRONG: "color-equalization",
    Strength.ABSOLUTE: "absolute-color",
}
_COLORS = {"W": Color.WHITE, "B": Color.BLACK}


def color_reasons(facts: Facts, player: int, opponent: int, color: Color) -> list[Reason]:
    """Explain the color that the player was given against this opponent."""
    rules, (me, other) = facts.inquiry.rules, (facts.field.players[one] for one in (player, opponent))
    higher = me if player < opponent else other
    allocation = facts.inquiry.allocation(min(player, opponent), max(player, opponent))
    by_rule = allocation.color if higher is me else allocation.color.opposite
    rule = _RULE[max(rules.due(me).strength, rules.due(other).strength)]
    known = {
        "color": by_rule,
        "ground": allocation.ground,
        "due": {one.id: rules.due(one).color for one in (me, other)},
    }

    def reason(message: Message) -> Reason:
        return Reason(rule, allocation.article, Kind.COLOR, message, (me.id, other.id), known)

    if by_rule is not color:
        text = msg(
            "The rules would give {name} {color} here, but the colors were set otherwise.",
            name=me.name,
            color=color_name(by_rule),
        )
        return [reason(text)._replace(kind=Kind.NOT_BY_THE_RULES)]
    if rules.colors is lower_difference_has_white:
        return [reason(_differences(me, other, allocation))._replace(rule=allocation.article, article="")]
    history = _history(facts, me)
    decided = reason(sentences(history, _decision(rules, me, other, higher, color, allocation)))
    return [
        decided._replace(after_opponent=(history,) if history else ()),
        *_topscorers(rules, me, other),
        *(_colors_so_far(one, rule, allocation.article) for one in (me, other) if one.colors),
    ]


def _differences(me: PlayerState, other: PlayerState, allocation: Allocation) -> Message:
    own, theirs = (f"{n:+}" if (n := color_difference(one.colors)) else "0" for one in (me, other))
    if allocation.ground is Ground.LOT:
        rule = msg("equal color differences go by lot")
    else:
        rule = msg("White goes to the lower color difference")
    return msg(
        "In Whites less Blacks, {name} is at {own} and {opponent} at {theirs}: {rule}.",
        name=me.name,
        opponent=other.name,
        own=own,
        theirs=theirs,
        rule=rule,
    )


def _topscorers(rules: RuleSet, me: PlayerState, other: PlayerState) -> list[Reason]:
    """Say why two players who must have the same color were allowed to meet."""
    leader = me if me.topscorer else other
    clash = rules.due(me) == rules.due(other) and rules.due(me).strength is Strength.ABSOLUTE
    if not (clash and leader.topscorer):
        return []
    text = msg(
        "Two such players may meet only in the final round, when one has over half of the possible "
        "points, as {name} has. A color may then come three times running, or go three ahead.",
        name=leader.name,
    )
    return [Reason("absolute-color", "C3", Kind.COLOR, text, (me.id, other.id), {"topscorer": leader.id})]


def _colors_so_far(player: PlayerState, rule: str, article: str) -> Reason:
    colors = [_COLORS[letter] for letter in player.colors]
    text = msg(
        "The colors of {name} so far: {colors}.", name=player.name, colors=joined(map(color_name, colors))
    )
    return Reason(rule, article, Kind.COLOR_HISTORY, text, (player.id,), {"colors": colors}, detail=True)


def _history(facts: Facts, player: PlayerState) -> Message | None:
    """The player's colors, what they are due, and the rounds that did not count."""
    due, strength = facts.inquiry.rules.due(player)
    if due is None and facts.field.position.round == 1:
        return None
    had = _colors_had(player, due, strength)
    if gaps := _rounds_without_color(facts, player):
        had = msg("{history} ({rounds} gave no color)", history=had, rounds=gaps)
    if due is None:
        return msg("{history}.", history=had)
    if strength is Strength.ABSOLUTE:
        return msg("{history}, and so must have {color}.", history=had, color=color_name(due))
    return msg("{history}, and so is due {color}.", history=had, color=color_name(due))


def _colors_had(player: PlayerState, due: Color | None, strength: Strength) -> Message:
    """Only the part of the history that makes the claim."""
    if due is None:
        return msg("{name} has not played a game yet", name=player.name)
    colors = [_COLORS[letter] for letter in player.colors]
    values = {"name": player.name, "color": color_name(colors[-1])}
    if strength is Strength.MILD:
        return msg("{name} last had {color}", **values)
    if len(colors) == 1:
        return msg("{name} has had only {color}", **values)
    if strength is Strength.ABSOLUTE and colors[-2] == colors[-1] != due:
        return msg("{name} had {color} in the last two games", **values)
    whites, blacks = (_games_with(color, colors.count(color)) for color in (Color.WHITE, Color.BLACK))
    return msg("{name} has had {whites} and {blacks}", name=player.name, whites=whites, blacks=blacks)


def _games_with(color: Color, count: int) -> Message:
    if color is Color.WHITE:
        return plural("{count} White", "{count} Whites", count)
    return plural("{count} Black", "{count} Blacks", count)


def _rounds_without_color(facts: Facts, player: PlayerState) -> Message | None:
    gaps = [
        msg("the forfeit in round {round}", round=past.round)
        if past.outcome in _FORFEITS
        else msg("the bye in round {round}", round=past.round)
        for past in facts.past[player.id]
        if past.outcome in _FORFEITS + _BYES
    ]
    if len(gaps) > 2:
        return msg("{count} byes and forfeits", count=len(gaps))
    return listed(gaps) if gaps else None


def _decision(
    rules: RuleSet,
    me: PlayerState,
    other: PlayerState,
    higher: PlayerState,
    color: Color,
    allocation: Allocation,
) -> Message | None:
    """Say what settled the colors, unless both players simply got what they were due."""
    values = {"name": me.name, "opponent": other.name, "color": color_name(color)}
    if allocation.ground is Ground.LOT:
        if isinstance(rules.procedure, BaselineThenSwitches):
            return msg("Colors alternate down the boards from one toss, so {name} has {color}.", **values)
        return _by_lot(me, higher, color)
    due = rules.due(me).color
    if due is None:
        return msg("{opponent} is due {due}, which leaves {color}.", due=color_name(color.opposite), **values)
    if due is not rules.due(other).color:
        return None
    winner, loser = (me, other) if color is due else (other, me)
    values |= {"due": color_name(due), "prevails": _prevails(winner, loser, due, allocation)}
    if winner is me:
        return msg("{opponent} is due {due} too, but {name} {prevails}.", **values)
    if _COLORS[me.colors[-1]] is color:
        return msg("But {opponent} is due {due} too, and {prevails}, so {name} has {color} again.", **values)
    return msg("But {opponent} is due {due} too, and {prevails}, so {name} has {color}.", **values)


def _by_lot(me: PlayerState, higher: PlayerState, color: Color) -> Message:
    of_higher = color if higher is me else color.opposite
    drawn = of_higher if higher.color_number % 2 else of_higher.opposite
    values = {"name": me.name, "color": color_name(color), "drawn": color_name(drawn)}
    if higher.color_number > 1:
        return msg(
            "The lot gave the top seed {drawn}, and colors alternate down the seeding, "
            "in which {higher} is {place}, so {name} has {color}.",
            higher=higher.name,
            place=ordinal(higher.color_number),
            **values,
        )
    if higher is me:
        return msg("{name} has {color} by lot.", **values)
    return msg(
        "The lot gave the top seed {drawn}, and colors alternate down the seeding, so {name} has {color}.",
        **values,
    )


def _prevails(winner: PlayerState, loser: PlayerState, due: Color, allocation: Allocation) -> Message:
    """What is true of the one who got a color that both were due."""
    avoided, lead = color_name(due.opposite), abs(color_difference(winner.colors))
    if allocation.ground is not Ground.STRONGER_CLAIM:
        return {
            Ground.LAST_DIFFERENCE: msg("had {color} when their colors last differed", color=avoided),
            Ground.HIGHER_RANK: msg("ranks higher"),
            Ground.THIRD_IN_A_ROW: msg("would otherwise have {color} three times running", color=avoided),
            Ground.IMBALANCE: msg("has colors further out of balance"),
            Ground.LATEST_ROUND: msg(
                "has the better claim from the latest round in which their colors differed"
            ),
            Ground.LOWER_RANK: msg("ranks lower on a minus score"),
        }[allocation.ground]
    if winner.preference.strength is loser.preference.strength:
        return msg("has the stronger claim, with colors further out of balance")
    if winner.preference.strength is Strength.ABSOLUTE and lead < 2:
        return msg("has the stronger claim, after {color} twice running", color=avoided)
    return msg("has the stronger claim, with {games} too many", games=_games_with(due.opposite, lead))
