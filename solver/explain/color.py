"""Why a player has this color."""

from swissopt.models.colors import Strength, color_difference
from swissopt.models.errors import NoLegalPairingError
from swissopt.models.messages import Message, joined, msg, sentences
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import color_name, colors_of, games_with, listed, ordinal, set_otherwise
from swissopt.solver.pairing import allocations
from swissopt.solver.rules.allocation import Allocation, Ground
from swissopt.solver.rules.constraints import ABSOLUTE_COLOR_FOR_ALL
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


def color_reasons(facts: Facts, player: int, opponent: int, color: Color) -> list[Reason]:
    """Explain the color that the player was given against this opponent."""
    rules, (me, other) = facts.inquiry.rules, (facts.field.players[one] for one in (player, opponent))
    higher = facts.field.players[rules.higher_of(facts.field, player, opponent)]
    allocation = facts.inquiry.allocation(min(player, opponent), max(player, opponent))
    by_rule = allocation.color if player < opponent else allocation.color.opposite
    rule = _RULE[max(rules.due(me).strength, rules.due(other).strength)]
    known = {
        "color": by_rule,
        "ground": allocation.ground,
        "due": {one.id: rules.due(one).color for one in (me, other)},
    }

    def reason(message: Message) -> Reason:
        return Reason(rule, allocation.article, Kind.COLOR, message, (me.id, other.id), known)

    if by_rule is not color:
        return [reason(set_otherwise(me, by_rule))._replace(kind=Kind.NOT_BY_THE_RULES)]
    if rules.colors is lower_difference_has_white:
        return [
            reason(color_differences(me, other, allocation))._replace(rule=allocation.article, article="")
        ]
    return [
        reason(sentences(_history(facts, me), _decision(facts, me, other, higher, color, allocation))),
        *_topscorers(rules, me, other),
        *(colors_so_far(one, rule, allocation.article) for one in (me, other) if one.colors),
    ]


def color_differences(me: PlayerState, other: PlayerState, allocation: Allocation) -> Message:
    own, theirs = (f"{n:+}" if (n := color_difference(one.colors)) else "0" for one in (me, other))
    if allocation.ground is Ground.LOT:
        rule = msg("Equal color differences go by lot.")
    else:
        rule = msg("White goes to the lower color difference.")
    counts = msg(
        "In Whites less Blacks, {name} is at {own} and {opponent} at {theirs}.",
        name=named(me),
        opponent=named(other),
        own=own,
        theirs=theirs,
    )
    return sentences(counts, rule)


def _topscorers(rules: RuleSet, me: PlayerState, other: PlayerState) -> list[Reason]:
    """Say why two players who must have the same color were allowed to meet."""
    leader = me if me.topscorer else other
    clash = rules.due(me) == rules.due(other) and rules.due(me).strength is Strength.ABSOLUTE
    if not (clash and leader.topscorer) or ABSOLUTE_COLOR_FOR_ALL in rules.constraints:
        return []
    text = msg(
        "Two such players may meet only in the final round, when one has over half of the possible "
        "points, as {name} has. A color may then come three times running, or go three ahead.",
        name=named(leader),
    )
    return [Reason("absolute-color", "C3", Kind.COLOR, text, (me.id, other.id), {"topscorer": leader.id})]


def colors_so_far(player: PlayerState, rule: str, article: str) -> Reason:
    colors = colors_of(player)
    text = msg(
        "The colors of {name} so far: {colors}.", name=named(player), colors=joined(map(color_name, colors))
    )
    return Reason(rule, article, Kind.COLOR_HISTORY, text, (player.id,), {"colors": colors}, detail=True)


def _history(facts: Facts, player: PlayerState) -> Message | None:
    """The player's colors, what they are due, and the rounds that did not count."""
    due, strength = facts.inquiry.rules.due(player)
    if due is not None and player.colors:
        return sentences(_claim(player, due, strength), _rounds_without_color(facts, player))
    if facts.field.position.round == 1:
        return None
    none_yet = msg("{name} has not played a game yet.", name=named(player))
    if due is not None:
        none_yet = msg(
            "{name} has not played a game yet, and so is due {due}.", name=named(player), due=color_name(due)
        )
    return sentences(none_yet, _rounds_without_color(facts, player))


def _claim(player: PlayerState, due: Color, strength: Strength) -> Message:
    """Only the part of the history that makes the claim."""
    colors = colors_of(player)
    values = {"name": named(player), "color": color_name(colors[-1]), "due": color_name(due)}
    if strength is Strength.MILD:
        return msg("{name} last had {color}, and so is due {due}.", **values)
    if len(colors) == 1:
        return msg("{name} has had only {color}, and so is due {due}.", **values)
    if strength is Strength.ABSOLUTE and colors[-2] == colors[-1] != due:
        return msg("{name} had {color} in the last two games, and so must have {due}.", **values)
    values["whites"], values["blacks"] = _counts(player)
    if strength is Strength.ABSOLUTE:
        return msg("{name} has had {whites} and {blacks}, and so must have {due}.", **values)
    return msg("{name} has had {whites} and {blacks}, and so is due {due}.", **values)


def _counts(player: PlayerState) -> tuple[Message, Message]:
    colors = colors_of(player)
    whites, blacks = (games_with(color, colors.count(color)) for color in (Color.WHITE, Color.BLACK))
    return whites, blacks


def _rounds_without_color(facts: Facts, player: PlayerState) -> Message | None:
    gaps = [past for past in facts.past[player.id] if past.outcome in _FORFEITS + _BYES]
    if len(gaps) > 1:
        rounds = listed([past.round for past in gaps], None)
        return msg("Rounds {rounds} gave no color, as no game was played.", rounds=rounds)
    if not gaps:
        return None
    if gaps[0].outcome in _FORFEITS:
        return msg("The forfeit in round {round} gave no color.", round=gaps[0].round)
    return msg("The bye in round {round} gave no color.", round=gaps[0].round)


def _decision(
    facts: Facts,
    me: PlayerState,
    other: PlayerState,
    higher: PlayerState,
    color: Color,
    allocation: Allocation,
) -> Message | None:
    """Say what settled the colors, unless both players simply got what they were due."""
    rules = facts.inquiry.rules
    values = {"name": named(me), "opponent": named(other), "color": color_name(color)}
    if allocation.ground is Ground.LOT:
        if isinstance(rules.procedure, BaselineThenSwitches):
            return _by_toss(facts, me, other, higher, color)
        return _by_lot(facts, me, higher, color)
    due = rules.due(me).color
    if due is None:
        return msg("{opponent} is due {due}, which leaves {color}.", due=color_name(color.opposite), **values)
    if due is not rules.due(other).color:
        return None
    winner, loser = (me, other) if color is due else (other, me)
    if winner is me:
        rival = msg("{opponent} is due {due} too.", due=color_name(due), **values)
    else:
        rival = msg("But {opponent} is due {due} too.", due=color_name(due), **values)
    if colors_of(me)[-1:] == [color]:
        outcome = msg("So {name} has {color} again.", **values)
    else:
        outcome = msg("So {name} has {color}.", **values)
    return sentences(rival, _prevails(winner, loser, due, allocation.ground), outcome)


def _by_toss(facts: Facts, me: PlayerState, other: PlayerState, higher: PlayerState, color: Color) -> Message:
    """Give the game's place in order, since a section's printed board numbers need not start at 1."""
    drawn = facts.field.position.first_color
    outcome = sentences(
        _ranks_higher(higher, other if higher is me else me),
        msg("So {name} has {color}.", name=named(me), color=color_name(color)),
    )
    place = _place_in_order(facts, me, other)
    if place is None:
        toss = msg("The toss gave {drawn} to the higher-ranked player.", drawn=color_name(drawn))
        return sentences(toss, outcome)
    toss = msg(
        "The toss gave the higher-ranked player {drawn} in odd games and {other} in even ones, "
        "and this is the {place} game from the top.",
        drawn=color_name(drawn),
        other=color_name(drawn.opposite),
        place=ordinal(place),
    )
    has_tables = any(facts.before.by_id[one.id].table for one in facts.field.players)
    tables = msg("Games are counted by score and seeding, before any moves to a fixed table.")
    return sentences(toss, tables if has_tables else None, outcome)


def _by_lot(facts: Facts, me: PlayerState, higher: PlayerState, color: Color) -> Message:
    values = {"name": named(me), "color": color_name(color)}
    if higher is me and higher.color_number == 1:
        return msg("{name} has {color} by lot.", **values)
    drawn = facts.field.position.first_color
    lot = msg(
        "The lot gave {drawn} to odd places in the seeding and {other} to even ones.",
        drawn=color_name(drawn),
        other=color_name(drawn.opposite),
    )
    seed = {"higher": named(higher), "place": ordinal(higher.color_number)}
    if facts.field.position.round == 1:
        place = msg("{higher} ranks higher on this board, and is {place} in the seeding.", **seed)
    else:
        place = msg(
            "{higher} ranks higher on this board, and is {place} in the seeding "
            "without those who have never been paired.",
            **seed,
        )
    return sentences(lot, place, msg("So {name} has {color}.", **values))


def _ranks_higher(higher: PlayerState, lower: PlayerState) -> Message:
    if higher.score > lower.score:
        return msg("{higher} has more points.", higher=named(higher))
    return msg("{higher} is the higher seed.", higher=named(higher))


def _place_in_order(facts: Facts, one: PlayerState, other: PlayerState) -> int | None:
    """Return a game's place from 1 in the rules' own round, or None if that round does not have it."""
    try:
        games = allocations(facts.field, facts.inquiry.rules, facts.inquiry.best)
    except NoLegalPairingError:
        return None
    players = {facts.field.number[one.id], facts.field.number[other.id]}
    return next((place for place, game in enumerate(games, start=1) if set(game) == players), None)


def _prevails(winner: PlayerState, loser: PlayerState, due: Color, ground: Ground) -> Message:
    """Say what is true of the one who got a color that both were due."""
    values = {"winner": named(winner), "loser": named(loser), "color": color_name(due.opposite)}
    if ground in (Ground.LAST_DIFFERENCE, Ground.LATEST_ROUND):
        return last_difference(winner, loser, due, counts_gaps=ground is Ground.LATEST_ROUND)
    if ground is Ground.LOWER_RANK:
        return msg(
            "Their colors so far do not decide, and on a minus score {winner}, who is lower, comes first.",
            **values,
        )
    if ground is Ground.HIGHER_INDEX:
        return msg(
            "Their colors so far do not decide, and {winner} ranks higher by Buchholz, "
            "then Sonneborn-Berger, then seeding.",
            **values,
        )
    if ground is Ground.HIGHER_RANK and winner.score > loser.score:
        return msg("Their colors so far do not decide, and {winner} has more points.", **values)
    if ground is Ground.HIGHER_RANK:
        return msg("Their colors so far do not decide, and {winner} is seeded higher.", **values)
    lead, rival_lead = (abs(color_difference(one.colors)) for one in (winner, loser))
    if ground is Ground.THIRD_IN_A_ROW or lead <= rival_lead:
        return msg("{winner} has the stronger claim, after {color} twice running.", **values)
    values["whites"], values["blacks"] = _counts(winner)
    values["other_whites"], values["other_blacks"] = _counts(loser)
    return msg(
        "{winner} has the stronger claim, with {whites} and {blacks} "
        "against {other_whites} and {other_blacks}.",
        **values,
    )


def last_difference(winner: PlayerState, loser: PlayerState, due: Color, counts_gaps: bool) -> Message:
    """Name the round that decides. FIDE compares the games played, and US Chess compares round by round."""
    own, theirs = (
        [(n, letter) for n, letter in enumerate(one.round_colors, start=1) if counts_gaps or letter != "x"][
            ::-1
        ]
        for one in (winner, loser)
    )
    (number, letter), (other_number, _) = next(
        (mine, other) for mine, other in zip(own, theirs, strict=False) if mine[1] != other[1]
    )
    values = {
        "winner": named(winner),
        "loser": named(loser),
        "round": number,
        "color": color_name(due.opposite),
    }
    if letter == "x":
        return msg(
            "Their colors last differed in round {round}, when {loser} had {due} and {winner} did not play.",
            due=color_name(due),
            **values,
        )
    if number == other_number:
        return msg("Their colors last differed in round {round}, when {winner} had {color}.", **values)
    return msg(
        "Counting back over the games played, their colors first differ where {winner} had {color} in round "
        "{round} and {loser} had {due} in round {other_round}.",
        due=color_name(due),
        other_round=other_number,
        **values,
    )
