"""The links between a supposition and the game that it would force: who is left, and whom they can meet."""

from collections.abc import Iterable

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.bitsets import members, set_of
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.conflicts import against_games
from swissopt.solver.explain.facts import Facts
from swissopt.solver.explain.words import MOST_NAMES, color_name, listed, points
from swissopt.solver.graphs import Pair, Partners
from swissopt.solver.rules.criteria import Criterion


def what_forces(facts: Facts, criterion: Criterion, supposed: Partners, game: Pair) -> Message:
    """Lead up to a faulty game of the best round that grants a supposition."""
    field, (a, b) = facts.field, game
    values = {"a": facts.name(a), "b": facts.name(b)}
    if not field.id_of(b):
        return msg("Then {a} would have to meet {b}.", **values)
    group = next(group for group in field.score_groups if group >> b & 1)
    staying = [one for one in members(group) if supposed[one] < group.bit_length()]
    pool = set_of(staying) | set_of(supposed[one] for one in staying)
    joins = msg("{name} comes down from {score}.", name=values["a"], score=points(field.players[a].score))
    surplus = _color_surplus(facts, pool, game) if criterion.reads == ("preference",) else None
    if surplus:
        forced = [surplus, msg("So two of them would have to meet, at best {a} and {b}.", **values)]
    else:
        games = ((one, supposed[one]) for one in members(pool) if one < supposed[one])
        changed = sorted((g for g in games if facts.inquiry.best[g[0]] != g[1]), key=lambda g: g != game)
        best = msg("The best that is then left is {games}.", games=_games(facts, changed or [game]))
        forced = [*_bars(facts, pool, game), best]
    return sentences(None if group >> a & 1 else joins, *forced)


def _color_surplus(facts: Facts, pool: int, game: Pair) -> Message | None:
    """If more than half of the players are due one color, no pairing of them keeps all of those apart."""
    due = {one: facts.inquiry.rules.due(facts.field.players[one]).color for one in members(pool)}
    color = due[game[0]]
    alike = [one for one in due if due[one] == color]
    if not color or game[1] not in alike or 2 * len(alike) <= len(due) or len(due) == len(game):
        return None
    return msg(
        "Of the {size} players then to be paired in that group, {count} are due {color}: {names}.",
        size=len(due),
        count=len(alike),
        color=color_name(color),
        names=facts.names(set_of(alike)),
    )


def _bars(facts: Facts, pool: int, game: Pair) -> list[Message]:
    """The facts that keep the two players of a game from others of their group."""
    inquiry = facts.inquiry
    barred = {one: members(pool & ~inquiry.legal[one] & ~(1 << one)) for one in game}
    bars = (against_games(facts.field, inquiry.rules.constraints, one, barred[one]) for one in game)
    return facts.facts(tuple(dict.fromkeys(fact for each in bars for fact in each)), MOST_NAMES)


def games_in_place(facts: Facts, difference: Difference, game: Pair) -> Message:
    """Where the real round has faulty games too, set them against those of the supposed round."""
    ours, theirs = difference.best.games, difference.other.games
    if not 0 < len(ours) < len(theirs):
        return msg("The rules avoid that where they can.")
    added = _games(facts, (one for one in theirs if one not in ours))
    if spared := [one for one in ours if one not in theirs]:
        return msg(
            "Such games would then be {added}, where the round now has only {spared}.",
            added=added,
            spared=_games(facts, spared),
        )
    real = _games(facts, ((one, facts.inquiry.best[one]) for one in game))
    return msg("The round avoids that with {games}.", games=real)


def _games(facts: Facts, games: Iterable[Pair]) -> Message:
    return listed([msg("{a} against {b}", a=facts.name(a), b=facts.name(b)) for a, b in games])
