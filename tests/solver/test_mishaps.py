"""Repairs, look-ahead, ways out, fixed boards and sections, against plain enumeration."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest
from support.brute_club import ClubField, brute_club
from support.events import random_event

from swissopt.models.entries import players_to_pair
from swissopt.models.errors import InputError, NoLegalPairingError
from swissopt.models.features import position_of
from swissopt.models.players import Player
from swissopt.models.rounds import Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import FixedBoard, KeepApart, Settings
from swissopt.models.tournament import Tournament
from swissopt.solver import repair
from swissopt.solver.look_ahead import meetings_of
from swissopt.solver.rules.rule_sets import CLUB, FIDE_DUTCH
from swissopt.solver.ways_out import ways_out
from swissopt.systems.event.breaches import round_breaches
from swissopt.systems.event.planning import plan_round
from swissopt.systems.event.repair import repaired_round

both_rules = pytest.mark.parametrize("rules", ["club", "fide-dutch"])


def rounds_of(players, allowed):
    """Every way to pair the ids, where None is the bye."""
    players = [*players, None][: len(players) + len(players) % 2]

    def extend(left):
        if not left:
            yield frozenset()
        for other in left[1:]:
            if (game := frozenset((left[0], other))) in allowed:
                yield from (rest | {game} for rest in extend([p for p in left[1:] if p != other]))

    return extend(players)


def legal_meetings(event):
    plain = ClubField(event)
    ids = [player.id for player in plain.players]
    return {frozenset((ids[a], ids[b])) for a, b in plain.legal} | {
        frozenset((ids[a], None)) for a in plain.may_have_bye
    }


def meetings(round_):
    byes = {frozenset((bye.player, None)) for bye in round_.byes if bye.kind is PlayerOutcome.BYE}
    return {frozenset((game.white, game.black)) for game in round_.games} | byes


def without(event, absent):
    number = len(event.rounds) + 1
    players = (
        replace(p, byes=((number, PlayerOutcome.ABSENT),)) if p.id in absent else p for p in event.players
    )
    return replace(event, players=tuple(players))


@both_rules
def test_a_repair_moves_the_fewest_boards(rules, monkeypatch):
    monkeypatch.setattr(repair, "_NEAREST", 1)
    broke = impossible = 0
    for seed in range(160):
        rng = random.Random(seed)
        event = random_event(seed, players=(7, 11), rules=rules, house=False, point_systems=False)
        field = players_to_pair(event)
        if len(field) < 6:
            continue
        late, gone = field[:2] if seed % 2 else [], rng.sample(field[2:], rng.randint(0, 3))
        try:
            published = plan_round(without(event, late)).round
        except NoLegalPairingError:
            continue
        present = [player for player in field if player not in gone]
        intact = [g for g in published.games if g.white in present and g.black in present]
        started = rng.sample(intact, min(len(intact), rng.randint(0, 1)))
        must_stay, may_stay = meetings(Round(0, tuple(started))), meetings(Round(0, tuple(intact)))
        options = [len(r & may_stay) for r in rounds_of(present, legal_meetings(event)) if must_stay <= r]
        if not options:
            with pytest.raises(NoLegalPairingError):
                repaired_round(event, event, published, present, [game.board for game in started])
            impossible += 1
            continue
        mended, _ = repaired_round(event, event, published, present, [game.board for game in started])
        assert meetings(mended) in set(rounds_of(present, legal_meetings(event))), seed
        assert len(set(mended.games) & set(intact)) == max(options), seed
        assert set(started) <= set(mended.games)
        assert len({game.board for game in mended.games}) == len(mended.games)
        broke += max(options) < len(intact)
    assert broke > 5
    assert impossible


def test_the_dutch_brackets_do_not_break_a_board_that_can_stay():
    """Both rule sets must find the same least number, also in an even field, which has no bye to settle."""
    compared = 0
    for seed in range(300):
        event = random_event(seed, players=(6, 10), point_systems=False)
        best = brute_club(event)
        if best is None or best.bye or len(best.boards) < 3:
            continue
        gone = {best.boards[0][0], best.boards[-1][1]}
        position = position_of(event).among(set(players_to_pair(event)) - gone)
        with suppress(NoLegalPairingError):
            club, dutch = (repair.reseat(position, rules, best.boards[1:-1]) for rules in (CLUB, FIDE_DUTCH))
            assert len(club.boards) == len(dutch.boards), seed
            compared += len(club.boards) > 1
    assert compared > 20


def rounds_left(ids, allowed, wanted):
    best = 0
    for round_ in rounds_of(ids, allowed) if wanted else ():
        best = max(best, 1 + rounds_left(ids, allowed - round_, wanted - 1))
        if best == wanted:
            break
    return best


def entries(size, **settings):
    players = tuple(Player(str(n), f"P{n}", 2100 - 10 * n) for n in range(1, size + 1))
    return Tournament(Settings(first_color=Color.WHITE, **settings), players)


def played(event, round_, rng):
    results = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW)
    games = tuple(replace(game, result=rng.choice(results)) for game in round_.games)
    return replace(event, rounds=(*event.rounds, replace(round_, games=games)))


def test_look_ahead_warns_exactly_when_it_should_and_takes_the_best_safe_round():
    steered = 0
    for seed in range(40):
        rng, size = random.Random(seed), (5, 6, 6, 8)[seed % 4]
        event = entries(size, rounds=size - 1 + size % 2)
        ids = [player.id for player in event.players]
        unplayed = {frozenset(pair) for pair in combinations([*ids, None], 2)}
        for later in reversed(range(event.settings.rounds)):
            if brute_club(event) is None:  # a dead end by colors, which cannot be foreseen
                break
            usual = plan_round(event)
            chosen = plan_round(replace(event, settings=replace(event.settings, look_ahead=True))).round
            left = {r: rounds_left(ids, unplayed - r, later) for r in rounds_of(ids, legal_meetings(event))}
            assert bool(usual.messages) == (left[frozenset(meetings(usual.round))] < later), seed
            safest = {r for r, rounds in left.items() if rounds == max(left.values())}
            assert meetings(chosen) == meetings_of(brute_club(event, safest.__contains__)), seed
            steered += chosen != usual.round
            unplayed -= meetings(chosen)
            event = played(event, chosen, rng)
    assert steered > 3


def test_fide_dutch_warns_but_never_steers():
    two_rounds = [[("1", "4"), ("5", "2"), ("3", "6")], [("5", "1"), ("2", "6"), ("4", "3")]]
    warned = 0
    for seed in range(20):
        event, rng = entries(6, rounds=5, rules="fide-dutch"), random.Random(seed)
        for number, boards in enumerate(two_rounds, start=1):
            event = played(event, Round(number, tuple(Game(n, *b) for n, b in enumerate(boards, 1))), rng)
        usual = plan_round(event)
        assert plan_round(replace(event, settings=replace(event.settings, look_ahead=True)))[1:] == usual[1:]
        warned += any("round 4" in str(warning) for warning in usual.messages)
    assert warned


def test_each_way_out_works_and_none_has_a_game_to_spare():
    dead_ends = 0
    for seed in range(300):
        event = random_event(seed, players=(3, 9), house=False)
        if brute_club(event) is not None:
            continue
        dead_ends += 1
        ways = ways_out(position_of(event), CLUB)
        assert ways, seed
        for way in ways:
            fixed = [FixedBoard(len(event.rounds) + 1, *board, force=True) for board in way.boards]
            forced = replace(event, settings=replace(event.settings, fixed=tuple(fixed)))
            assert not round_breaches(forced, plan_round(forced).round), seed
            with pytest.raises(NoLegalPairingError):
                plan_round(replace(event, settings=replace(event.settings, fixed=tuple(fixed[1:]))))
    assert dead_ends > 40


@both_rules
def test_sections_are_paired_as_if_each_were_alone(rules):
    both, rng = entries(15, rules=rules, acceleration="baku", rounds=4), random.Random(1)
    both = replace(both, players=tuple(replace(p, section="AB"[int(p.id) % 2]) for p in both.players))
    for _ in range(4):
        round_ = plan_round(both).round
        for name in "AB":
            ids = {player.id for player in both.players if player.section == name}
            past = (
                Round(r.number, *(tuple(x for x in xs if getattr(x, key) in ids) for xs, key in columns(r)))
                for r in both.rounds
            )
            alone = Tournament(both.settings, tuple(p for p in both.players if p.id in ids), tuple(past))
            expected = [(game.white, game.black) for game in plan_round(alone).round.games]
            assert [(game.white, game.black) for game in round_.games if game.white in ids] == expected
        assert [game.board for game in round_.games] == list(range(1, 8))
        both = played(both, round_, rng)


def columns(round_):
    return (round_.games, "white"), (round_.byes, "player")


@both_rules
def test_a_fixed_board_that_breaks_a_rule_needs_force(rules):
    event = entries(6, rules=rules, keep_apart=(KeepApart(("1", "2")),), fixed=(FixedBoard(1, "2", "1"),))
    with pytest.raises(InputError, match="P2 and P1 must be kept apart"):
        plan_round(event)
    forced = replace(event, settings=replace(event.settings, fixed=(FixedBoard(1, "2", "1", force=True),)))
    assert [(g.white, g.black) for g in plan_round(forced).round.games] == [
        ("2", "1"),
        ("3", "5"),
        ("6", "4"),
    ]
