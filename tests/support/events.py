"""Seeded random tournaments, each stopped just before a round is to be paired."""

import random
from dataclasses import replace
from fractions import Fraction

from support.plain_state import plain_field

from swissopt.models.players import TITLES, Player
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Points, Settings, VirtualPoints
from swissopt.models.tournament import Tournament

POINT_SYSTEMS = (
    Points(bye=Fraction(1, 2)),
    Points(bye=Fraction(0)),
    Points(win=Fraction(3), draw=Fraction(1)),
    Points(win=Fraction(2), draw=Fraction(1)),
    Points(win=Fraction(3), draw=Fraction(2), loss=Fraction(1)),
    Points(draw=Fraction(2, 5), forfeit_win=Fraction(1, 2), absent=Fraction(1, 10)),
)
REQUESTS = (
    PlayerOutcome.HALF_BYE,
    PlayerOutcome.HALF_BYE,
    PlayerOutcome.ABSENT,
    PlayerOutcome.ABSENT,
    PlayerOutcome.FULL_BYE,
)
FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT) * 2 + (Result.DOUBLE_FORFEIT,)
PENALTIES = (Result.BOTH_LOSE, Result.WHITE_DRAWS_BLACK_LOSES, Result.WHITE_LOSES_BLACK_DRAWS)


def random_event(
    seed,
    players=(2, 12),
    *,
    played=None,
    rules="club",
    forfeits=True,
    penalties=True,
    byes=True,
    late=True,
    withdrawals=True,
    house=True,
    unrated=True,
    keep_apart=True,
    prefer_apart=True,
    point_systems=True,
    virtual_points=True,
    final=True,
):
    """Return a tournament in which at least two players wait for the next round.

    `players` bounds the entries and `played` the past rounds, both inclusively. Each other option lets
    a feature appear in some events; False keeps it out of all. The next round may have no legal pairing.
    """
    rng = random.Random(seed)
    size = rng.randint(*players)
    done = rng.randint(*(played or (0, min(size - 1, 9))))

    def rate(allowed, *choices):
        return rng.choice(choices) if allowed else 0

    entries = _entries(
        rng,
        size,
        done + 1,
        byes=rate(byes, 0, 0.04, 0.12),
        late=rate(late, 0, 0.1, 0.25),
        withdrawals=rate(withdrawals, 0, 0, 0.12),
        house=rate(house, 0, 0, 0, 0, 0.1),
        unrated=rate(unrated, 0, 0.15, 0.5),
    )
    ids = [player.id for player in entries]
    settings = Settings(
        name=f"Random event {seed}",
        rounds=done + 1 if rng.random() < rate(final, 0.3) else done + rng.randint(2, 4),
        rules=rules,
        first_color=rng.choice(list(Color)),
        points=rng.choice(POINT_SYSTEMS) if rng.random() < rate(point_systems, 0.3) else Points(),
        keep_apart=tuple(
            rule
            for strict, allowed in ((True, keep_apart), (False, prefer_apart))
            if rng.random() < rate(allowed, 0.25)
            for rule in _separations(rng, ids, done + 1, strict)
        ),
    )
    if rng.random() < rate(virtual_points, 0.15):
        settings = _accelerated(rng, settings, ids)
    tournament = Tournament(settings, entries)
    return _play(rng, tournament, done, rate(forfeits, 0, 0.05, 0.2), rate(penalties, 0, 0, 0.04))


def _entries(rng, size, coming, *, byes, late, withdrawals, house, unrated):
    step = rng.choice((1, 1, 200))  # coarse ratings tie, so that titles and names decide
    clubs = max(2, size // rng.choice((2, 3, 6)))
    entries = []
    for number in range(1, size + 1):
        player = Player(
            id=f"p{number}",
            name=f"{rng.choice('ABCDEFGH')}{rng.choice('aeiou')} {number}",
            rating=None if rng.random() < unrated else rng.randrange(1200, 2600, step),
            title=rng.choice(TITLES) if rng.random() < 0.2 else "",
            club=f"{rng.choice(('Club', 'CLUB'))} {rng.randrange(clubs)}" if rng.random() < 0.7 else "",
            late=rng.random() < late,
        )
        if number > 2:
            first = rng.choice((coming, rng.randint(1, coming + 1))) if rng.random() < late else 1
            last = rng.randint(first, coming + 1) if rng.random() < withdrawals else None
            player = replace(player, first_round=first, last_round=last, house=rng.random() < house)
            rounds = [n for n in range(1, coming + 1) if player.is_entered(n) and rng.random() < byes]
            player = replace(player, byes=tuple((n, rng.choice(REQUESTS)) for n in rounds))
        entries.append(player)
    rng.shuffle(entries)
    return tuple(entries)


def _separations(rng, ids, coming, strict):
    for _ in range(rng.randint(1, 3)):
        first = rng.randint(1, coming + 1) if rng.random() < 0.2 else 1
        last = rng.randint(first, coming + 1) if rng.random() < 0.2 else None
        if rng.random() < 0.35:
            yield KeepApart((), "club", strict, first, last)
        else:
            listed = rng.sample(ids, min(len(ids), rng.choice((2, 2, 3, 4))))
            yield KeepApart(tuple(listed), "", strict, first, last)


def _accelerated(rng, settings, ids):
    points = settings.points
    if points.win == 2 * points.draw and points.loss == 0 and rng.random() < 0.5:
        return replace(settings, acceleration="baku")
    lifted = tuple(rng.sample(ids, len(ids) // 2))
    step = VirtualPoints(lifted, rng.choice((points.win, points.draw)), 1, rng.randint(1, settings.rounds))
    return replace(settings, virtual_points=(step,))


def _play(rng, tournament, count, forfeits, penalties):
    points = tournament.settings.points
    draws = rng.choice((0, 0.1, 0.3, 0.6, 0.9))
    care = rng.choice((1, 0.95, 0.6))  # how often the pairer minds colors
    score = dict.fromkeys(tournament.by_id, 0)
    colors = dict.fromkeys(tournament.by_id, "")
    met = {player_id: set() for player_id in score}
    had_bye = set()
    for number in range(1, count + 1):
        waiting = sorted(plain_field(tournament), key=lambda p: (-score[p], rng.random()))
        byes = [Bye(p.id, kind) for p in tournament.players if (kind := p.requested_bye(number))]
        if len(waiting) % 2 and (fresh := [p for p in waiting if p not in had_bye]):
            had_bye.add(fresh[-1])
            waiting.remove(fresh[-1])
            byes.append(Bye(fresh[-1]))
        # Whoever the best of a few greedy tries leaves over is absent.
        pairs = []
        for _ in range(4):
            if len(pairs) < len(waiting) // 2:
                pairs = max(pairs, _greedy(rng, waiting, met, colors, care), key=len)
        games = []
        for board, (white, black) in enumerate(pairs, start=1):
            result = _result(rng, draws, forfeits, penalties)
            games.append(Game(board, white, black, result))
            for own, other, letter, outcome in zip(
                (white, black), (black, white), "WB", result.outcomes, strict=True
            ):
                score[own] += points.of(outcome)
                if outcome.played:
                    colors[own] += letter
                    met[own].add(other)
        for bye in byes:
            score[bye.player] += points.of(bye.kind)
        round_ = Round(number, tuple(games), tuple(byes))
        tournament = replace(tournament, rounds=(*tournament.rounds, round_))
    return tournament


def _greedy(rng, ranked, met, colors, care):
    def need_for_white(player):
        past = colors[player]
        return 2 * (past.count("B") - past.count("W")) + past.endswith("B") - past.endswith("W")

    waiting, pairs = list(ranked), []
    while waiting:
        first = waiting.pop(0)
        near = [p for p in waiting[:40] if p not in met[first]][:4]
        if not near:
            continue
        careful = rng.random() < care
        fitting = [p for p in near if need_for_white(p) * need_for_white(first) <= 0] if careful else []
        second = rng.choice((fitting or near)[:2])
        waiting.remove(second)
        pair = rng.sample((first, second), 2)
        pairs.append(sorted(pair, key=need_for_white, reverse=True) if careful else pair)
    return pairs


def _result(rng, draws, forfeits, penalties):
    if rng.random() < forfeits:
        return rng.choice(FORFEITS)
    if rng.random() < penalties:
        return rng.choice(PENALTIES)
    return Result.DRAW if rng.random() < draws else rng.choice((Result.WHITE_WINS, Result.BLACK_WINS))
