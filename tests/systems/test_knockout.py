import random
from dataclasses import replace
from fractions import Fraction

import pytest

from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.players import Player
from swissopt.models.prizes import Prize
from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.breaches import round_breaches
from swissopt.systems.event.findings import undecided_games
from swissopt.systems.event.length import with_length
from swissopt.systems.event.planning import plan_round
from swissopt.systems.event.prizes import prizes_of
from swissopt.systems.event.ranking import standings_of


def cup(size, **settings):
    players = tuple(Player(str(n), f"P{n}", 2500 - n) for n in range(1, size + 1))
    return Tournament(Settings(rules="knockout", **settings), players)


def favorite(game):
    better = int(game.white) < int(game.black)
    return replace(game, result=Result.WHITE_WINS if better else Result.BLACK_WINS)


def played(tournament, decide=favorite):
    round_ = plan_round(tournament).round
    assert round_breaches(tournament, round_) == []
    round_ = replace(round_, games=tuple(map(decide, round_.games)))
    return replace(tournament, rounds=(*tournament.rounds, round_))


def edited(tournament, *ids, **changes):
    players = tuple(replace(p, **changes) if p.id in ids else p for p in tournament.players)
    return replace(tournament, players=players)


def corrected(tournament, number, board, **changes):
    rounds = list(tournament.rounds)
    games = tuple(replace(g, **changes) if g.board == board else g for g in rounds[number - 1].games)
    rounds[number - 1] = replace(rounds[number - 1], games=games)
    return replace(tournament, rounds=tuple(rounds))


def pairs(round_):
    return [tuple(sorted((int(g.white), int(g.black)))) for g in round_.games]


def ranks(tournament):
    table = standings_of(tournament).table
    return dict(zip(table["id"], table["rank"], strict=True))


@pytest.mark.parametrize("size", [*range(2, 35), 63, 64, 65])
def test_favorites_meet_the_opposite_seed_in_every_round(size):
    tournament, places = cup(size), 2
    while places < size:
        places *= 2
    assert 2 ** with_length(tournament)[0].settings.rounds == places
    while places > 1:
        tournament = played(tournament)
        due = [(n, places + 1 - n) for n in range(1, places // 2 + 1)]
        assert pairs(tournament.rounds[-1]) == [pair for pair in due if pair[1] <= size]
        assert [int(b.player) for b in tournament.rounds[-1].byes] == [a for a, b in due if b > size]
        places //= 2
    with pytest.raises(OutOfTurnError, match="P1 won"):
        plan_round(tournament)


@pytest.mark.parametrize("seed", range(150))
def test_random_events_lose_nobody_and_bring_nobody_back(seed):
    dice = random.Random(seed)
    tournament = cup(dice.randint(2, 24))
    alive, balance = set(tournament.by_id), dict.fromkeys(tournament.by_id, 0)
    sides = {"1-0": "w", "0-1": "b", "1F-0F": "w", "0F-1F": "b", "0F-0F": "", "draw-0": "w", "draw": "?"}

    def decide(game):
        assert balance[game.white] <= balance[game.black]
        text = dice.choice(list(sides))
        winner = {"w": game.white, "b": game.black, "": None, "?": dice.choice([game.white, game.black])}
        alive.difference_update({game.white, game.black} - {winner[sides[text]]})
        balance[game.white] += "F" not in text
        balance[game.black] -= "F" not in text
        return replace(game, result=Result(text), advances=winner["?"] if text == "draw" else None)

    while len(alive) > 1:
        due = set(alive)
        tournament = played(tournament, decide)
        last = tournament.rounds[-1]
        assert {p for g in last.games for p in (g.white, g.black)} | {b.player for b in last.byes} == due
        if len(alive) > 1 and dice.random() < 0.4:
            alive.remove(gone := dice.choice(sorted(alive)))
            tournament = edited(tournament, gone, last_round=last.number)
    with pytest.raises(OutOfTurnError, match="is over"):
        plan_round(tournament)
    assert with_length(tournament)[0].settings.rounds == len(tournament.rounds)
    if alive:
        assert {player for player, rank in ranks(tournament).items() if rank == 1} == alive


def test_round_one_fixes_the_bracket():
    tournament = played(cup(11))
    first = tournament.rounds[0]
    games = tuple(replace(g, board=n) for n, g in enumerate(first.games[::-1], start=1))
    shuffled = replace(tournament, rounds=(replace(first, games=games, byes=first.byes[::-1]),))
    assert plan_round(edited(shuffled, "5", "7", rating=2900)).round == plan_round(tournament).round


@pytest.mark.parametrize(("color", "whites"), [(Color.WHITE, "1 7 3 5"), (Color.BLACK, "8 2 6 4")])
def test_first_colors_alternate_down_the_seeds(color, whites):
    assert [g.white for g in plan_round(cup(8, first_color=color)).round.games] == whites.split()


def test_a_draw_waits_for_its_winner():
    drawn = corrected(played(cup(4)), 1, 1, result=Result.DRAW)
    assert [(number, game.board) for number, game in undecided_games(drawn)] == [(1, 1)]
    with pytest.raises(OutOfTurnError, match="board 1, P1 and P4"):
        plan_round(drawn)
    assert pairs(plan_round(corrected(drawn, 1, 1, advances="4")).round) == [(2, 4)]


def test_a_correction_that_changes_who_advanced_is_reported():
    changed = corrected(played(played(cup(8))), 1, 1, result=Result.BLACK_WINS)
    fault = "P1 is paired but did not advance; P8 did."
    assert list(map(str, round_breaches(replace(changed, rounds=changed.rounds[:1]), changed.rounds[1]))) == [
        fault
    ]
    assert fault in str(plan_round(changed).messages[0])
    assert ranks(changed)["8"] == 5
    assert str(standings_of(changed).notices[0]).startswith("P8 advanced, but")


def test_a_game_across_the_bracket_stops_the_pairing():
    crossed = corrected(
        corrected(played(played(cup(8))), 2, 1, white="1", black="2"), 2, 2, white="3", black="4"
    )
    with pytest.raises(InputError, match="P1 and P2 are on board 1"):
        plan_round(crossed)


def test_a_requested_bye_is_refused_and_a_late_entry_is_named():
    with pytest.raises(InputError, match="P2 has asked for a bye"):
        plan_round(edited(cup(4), "2", byes=((1, PlayerOutcome.HALF_BYE),)))
    late = played(edited(cup(5), "5", first_round=2))
    assert list(map(str, plan_round(late).messages)) == ["P5 is left out, since round 1 fixed the bracket."]


def test_sections_have_their_own_brackets():
    tournament = played(edited(cup(7), "6", "7", section="B"))
    assert pairs(tournament.rounds[0]) == [(4, 5), (6, 7)]
    assert with_length(tournament)[0].settings.rounds == 3
    assert pairs(plan_round(tournament).round) == [(1, 4), (2, 3)]


def test_ranks_and_prizes_go_by_the_stage_reached():
    amounts = {"First": 100, "Second": 60, "Third": 30}
    prizes = tuple(Prize(name, Fraction(amount)) for name, amount in amounts.items())

    def drawn(game):
        return (
            replace(game, result=Result.DRAW, advances="4")
            if "4" in (game.white, game.black)
            else favorite(game)
        )

    tournament = played(played(played(cup(5, prizes=prizes), drawn), drawn), drawn)
    tournament = edited(tournament, "3", last_round=2)  # going home after a loss costs no prize
    assert ranks(tournament) == {"4": 1, "2": 2, "1": 3, "3": 3, "5": 5}
    awards = prizes_of(tournament)
    assert {row.id: row.cash for row in awards.rows} == {"4": 100, "2": 60, "1": 15, "3": 15}
    assert not awards.provisional
