"""Why a player has the bye, and why nobody ranked below has it."""

from swissopt.models.messages import Message, msg, sentences
from swissopt.models.position import PlayerState
from swissopt.solver.bitsets import first, members
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.conflicts import Conflict, against_game
from swissopt.solver.explain.naming import named
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import MOST_NAMES, listed, ordinal, points
from swissopt.solver.rules.procedure import Procedure
from swissopt.solver.rules.us_chess.improving import BaselineThenSwitches

# Each player who could have had the bye takes a solve.
_MOST_ALOUD = 2  # before the rest become detail
_MOST_IN_ALL = 12


def bye_reasons(causes: Causes, player: int, procedure: Procedure) -> list[Reason]:
    field, legal = causes.field, causes.inquiry.legal
    below = members(field.everyone >> player + 1 << player + 1)[::-1]
    barred = [other for other in below if not legal[first(field.bye)] >> other & 1]
    eligible = [other for other in below if other not in barred]
    reasons = [_place(causes, player, len(below) + 1)]
    if barred:
        reasons.append(_barred(causes, barred))
    for count, other in enumerate(eligible[:_MOST_IN_ALL]):
        reasons.append(_passed_over(causes, other, procedure)._replace(detail=count >= _MOST_ALOUD))
    if rest := eligible[_MOST_ALOUD:]:
        text = msg("The rules also passed over {names}.", names=listed([causes.name(p) for p in rest], 3))
        reasons.append(Reason(reasons[0].rule, reasons[0].article, Kind.BYE, text, causes.ids(*rest)))
    if below:
        text = msg("That leaves {name} in line for the bye.", name=causes.name(player))
        reasons.append(reasons[0]._replace(message=text))
    return reasons


def _place(causes: Causes, player: int, from_last: int) -> Reason:
    state, rules = causes.field.players[player], causes.inquiry.rules
    rule = next((c for c in rules.levels if c.name == "bye-choice"), (*rules.levels, rules.order)[0])
    values = {"name": named(state), "score": points(state.score)}
    if from_last == 1:
        place = msg("{name}, on {score}, is last in that order.", **values)
    else:
        place = msg(
            "{name}, on {score}, is {place} from last in that order.", place=ordinal(from_last), **values
        )
    odd = msg(
        "An odd number of players leaves one without a game, normally the last by points and then by seeding."
    )
    text = sentences(odd, place)
    facts = {"score": state.score, "from_last": from_last, "opponent": None}
    return Reason(rule.name, rule.article, Kind.BYE, text, (state.id,), facts)


def _barred(causes: Causes, barred: list[int]) -> Reason:
    field, constraints = causes.field, causes.inquiry.rules.constraints
    games = [(other, first(field.bye)) for other in barred]
    facts = tuple(fact for game in games for fact in against_game(field, constraints, game).facts)
    cause = causes.of_conflict(Conflict(facts, None), sentences(*causes.facts(facts, MOST_NAMES)))
    names = listed([causes.name(other) for other in barred])
    return cause.told(sentences(msg("The bye cannot go to {names}, further down.", names=names), cause.fault))


def _passed_over(causes: Causes, player: int, procedure: Procedure) -> Reason:
    game = player, first(causes.field.bye)
    answer, name = causes.inquiry.why_not(*game), causes.name(player)
    cause = causes.of(answer, game)
    if cause.rule == "bye-choice":
        text = _spared(causes.field.players[player], procedure)
    elif answer.conflict:
        text = sentences(msg("The bye cannot go to {names}, further down.", names=name), cause.fault)
    else:
        text = sentences(msg("{name} is further down, but was passed over.", name=name), cause.fault)
    return cause.told(text, causes.field.id_of(player))


def _spared(state: PlayerState, procedure: Procedure) -> Message:
    if isinstance(procedure, BaselineThenSwitches):  # US Chess 28L3 and 28L4
        if state.had_free_win:
            return msg("{name} has had a point without playing, and so is spared the bye.", name=named(state))
        if state.takes_half_bye:
            return msg("{name} has a half-point bye, and so is spared the bye.", name=named(state))
    if state.rating is None:
        return msg("{name} is unrated, and so is spared the bye.", name=named(state))
    return msg("{name} is a late entry, and so is spared the bye.", name=named(state))
