"""Why a player has the bye, under rules that choose it before any game."""

from swissopt.models.messages import msg, plural, sentences
from swissopt.solver.bitsets import first
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import listed, ordinal, points
from swissopt.solver.rules.bye_first import LastRanked

_MOST_ALOUD = 3  # before the rest become detail
_MOST_IN_ALL = 12


def bye_first_reasons(causes: Causes, player: int) -> list[Reason]:
    """Give the player's place in line, what bars everybody ahead, and what puts the next one behind."""
    rule = next(level for level in causes.inquiry.rules.levels if isinstance(level, LastRanked))
    line = rule.line(causes.field)
    place = line.index(player)
    reasons = [_place(causes, rule, player, place + 1)]
    for count, other in enumerate(line[: min(place, _MOST_IN_ALL)]):
        reasons.append(_not_for(causes, other)._replace(detail=count >= _MOST_ALOUD))
    if rest := line[_MOST_ALOUD:place]:
        text = msg("The bye cannot go to {names} either.", names=listed([causes.name(p) for p in rest], 3))
        reasons.append(Reason(rule.name, rule.article, Kind.BYE, text, causes.ids(*rest)))
    if place:
        text = msg("That leaves {name} in line for the bye.", name=causes.name(player))
        reasons.append(reasons[0]._replace(message=text))
    return reasons + [_not_for(causes, other)._replace(detail=True) for other in line[place + 1 : place + 2]]


def _place(causes: Causes, rule: LastRanked, player: int, place: int) -> Reason:
    state = causes.field.players[player]
    order = msg("The bye is chosen before any game: by the fewest points, and then by the most games played.")
    standing = plural(
        "{name}, on {score} after {count} game played, is {place} in line.",
        "{name}, on {score} after {count} games played, is {place} in line.",
        len(state.colors),
        name=causes.name(player),
        score=points(state.score),
        place=ordinal(place),
    )
    facts = {"score": state.score, "from_last": place, "opponent": None}
    text = sentences(order, rule.meaning, standing)
    return Reason(rule.name, rule.article, Kind.BYE, text, (state.id,), facts)


def _not_for(causes: Causes, player: int) -> Reason:
    game, name = (player, first(causes.field.bye)), causes.name(player)
    answer = causes.inquiry.why_not(*game)
    cause = causes.of(answer, game)
    if answer.conflict:
        lead = msg("The bye cannot go to {name}.", name=name)
    else:
        lead = msg("Suppose that {name}, who is next in line, had the bye.", name=name)
    return cause.told(sentences(lead, cause.fault), causes.field.id_of(player))
