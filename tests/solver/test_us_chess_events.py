"""Random tournaments under `us-chess`, against a check that shares no code with the solver."""

from collections import Counter
from itertools import combinations, takewhile

from support.plain_us_chess import Director, played_through
from support.solving import quick_and_long

from swissopt.models.features import position_of
from swissopt.models.rounds import PlayerOutcome
from swissopt.solver.explain.switched import SwitchedInquiry
from swissopt.solver.pairing import pair_position
from swissopt.solver.repair import reseat
from swissopt.systems.event.rule_sets import rules_of


def history_of(event):
    """The baseline's boards, and each switch as its boards before, its boards after and its stated value."""
    inquiry = SwitchedInquiry(position_of(event), rules_of(event.settings))

    def boards(pairs):
        return frozenset(frozenset(map(inquiry.field.id_of, pair)) for pair in pairs)

    switches = [(boards(s.before), boards(s.after), s.value) for s in inquiry.made]
    return boards(inquiry.baseline.best.items()), switches


@quick_and_long(25, 1000)
def test_every_round_is_legal_and_makes_just_the_switches_that_the_limits_allow(seeds):
    seen = Counter()
    for seed in seeds:
        for event, round_ in played_through(seed):
            where, director = (seed, round_.number), Director(event)
            final = {frozenset((game.white, game.black)) for game in round_.games}
            final |= {frozenset((bye.player, None)) for bye in round_.byes if bye.kind is PlayerOutcome.BYE}
            assert sorted(p for board in final for p in board if p) == sorted(director.players), where
            assert all(map(director.is_legal, final)), where
            for game in round_.games:
                suffered = max(director.suffers(game.white, "W"), director.suffers(game.black, "B"))
                assert suffered == director.harm({game.white, game.black}), where

            boards, switches = history_of(event)
            for before, after, value in switches:
                assert before <= boards, where
                assert director.improvements(*before).get(after, "not allowed") == value, where
                boards = boards - before | after
            assert boards == final, where
            if "29E6b" not in director.options.variations:  # which never goes back to a board
                assert not any(director.improvements(*two) for two in combinations(final, 2)), where
            seen.update(rounds=1, switches=len(switches), conflicts=sum(director.harms(final)))
    print(dict(seen))
    assert min(seen.values()) > len(seeds)


@quick_and_long(6, 150)
def test_the_fast_search_gives_the_plain_models_round(seeds):
    for seed in seeds:
        for event, _ in played_through(seed, (6, 18)):
            position, rules = position_of(event), rules_of(event.settings)
            assert pair_position(position, rules) == pair_position(position, rules, solver="plain"), seed


def disjoint_sets(switches):
    yield []
    for n, switch in enumerate(switches):
        for rest in disjoint_sets([other for other in switches[n + 1 :] if not other[0] & switch[0]]):
            yield [switch, *rest]


def cost(director, baseline, switches):
    """Harms by kind, conflicts by score group, switches that are no small transposition, rating points."""
    boards, small = set(baseline), director.options.alternation_limit
    large = points = 0
    for before, after, value in switches:
        boards = boards - before | after
        one_group = len({director.score(player) for board in before for player in board}) == 1
        interchange = one_group and {director.ranked(board)[0] for board in before} in after
        large += interchange or (value or 0) > small
        points += small if value is None else value
    conflicts = Counter(director.score(director.ranked(b)[0]) for b in boards if director.harm(b))
    scores = sorted({player.score for player in director.players.values()}, reverse=True)
    return director.harms(boards), [conflicts[score] for score in scores], large, points


@quick_and_long(20, 400)
def test_the_first_pass_makes_the_best_set_of_switches(seeds):
    contested = 0
    for seed in seeds:
        for event, round_ in played_through(seed, (8, 18)):
            director = Director(event)
            if "29E6b" in director.options.variations:
                continue
            baseline, made = history_of(event)
            possible = [
                (frozenset(two), after, value)
                for two in combinations(baseline, 2)
                for after, value in director.improvements(*two).items()
            ]
            first_pass = list(takewhile(possible.__contains__, made))
            best = min(cost(director, baseline, chosen) for chosen in disjoint_sets(possible))
            assert cost(director, baseline, first_pass) == best, (seed, round_.number)
            contested += len(possible) > len(first_pass)
    assert contested > len(seeds) / 4


def test_a_repair_breaks_one_board_where_one_is_enough():
    """Two players who have met lose their opponents. No switch for color may break a second board."""
    tried = 0
    for seed in range(15):
        for event, round_ in played_through(seed, (10, 16)):
            director, games = Director(event), [(game.white, game.black) for game in round_.games]
            for (a, _), (b, _) in combinations(games, 2):
                others = [game for game in games if a not in game and b not in game]
                seats = [({a, c}, {b, d}) for game in others for c, d in (game, game[::-1])]
                one_is_enough = any(all(director.is_legal(frozenset(s)) for s in two) for two in seats)
                if one_is_enough and not director.is_legal(frozenset((a, b))):
                    position = position_of(event).among({a, b}.union(*others))
                    assert len(reseat(position, rules_of(event.settings), others).boards) == 2, seed
                    tried += 1
                    break
    assert tried > 10
