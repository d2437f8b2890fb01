"""Formats, settings and interventions as variants, seen through the raw rows."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from swissopt.models.errors import InputError
from swissopt.research.playing.event import simulate, whole
from swissopt.research.playing.outcomes import Chances
from swissopt.research.playing.results import MOST_REPLAYS
from swissopt.research.playing.rows import GAME_COLUMNS, PLAYER_COLUMNS
from swissopt.research.playing.simulation import play
from swissopt.research.reading.scenario import load_scenario
from swissopt.systems.event.ranking import standings_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import SYSTEMS, system_of

INDIVIDUAL = [system for system in SYSTEMS if Feature.TEAMS not in system.supports]
RATES = "rates = {forfeits = 0.1, half_byes = 0.1, absences = 0.1, withdrawals = 0.05}"


@pytest.fixture
def cells(tmp_path):
    def cells(*lines):
        (tmp_path / "mine.toml").write_text("\n".join(lines), encoding="utf-8")
        return load_scenario(str(tmp_path / "mine.toml"), pytest.fail).cells

    return cells


def kept(cell, index=0):
    return play([cell], 1, index, ["players", "games"])[0]


def board_of(played, player, number):
    return next(g for g in played.games if g["round"] == number and player in (g["white"], g["black"]))


def followed(played):
    (row,) = (row for row in played.players if row["followed"])
    return row


def test_every_system_plays_the_products_own_rounds_and_ranks_as_its_standings(cells):
    names = [system.name for system in INDIVIDUAL]
    for cell in cells(f"variants = {names}", "rounds = 3", "field.players = 9", "tiebreaks = ['SB']", RATES):
        event, played, system = simulate(cell, 1, 0), kept(cell), system_of(cell.settings)
        for round_ in event.tournament.rounds[:3]:
            before = whole(replace(event.tournament, rounds=event.tournament.rounds[: round_.number - 1]))
            planned = system.plan(before, (), "fast").round
            assert [(g.white, g.black) for g in planned.games] == [(g.white, g.black) for g in round_.games]
        table = standings_of(event.tournament).table.set_index("id")
        ranks = [table["rank"][row["id"]] for row in sorted(played.players, key=lambda row: row["place"])]
        assert ranks == sorted(ranks)
        assert {row["id"]: row["score"] for row in played.players} == table["score"].to_dict()
        assert (tuple(played.players[0]), tuple(played.games[0])) == (PLAYER_COLUMNS, GAME_COLUMNS)
        floats = sum(game["white_score_before"] != game["black_score_before"] for game in played.games)
        assert floats == played.values["float_pairs"]


def test_shared_games_give_each_cell_what_it_gets_alone(cells):
    group = cells('variants = ["club"]', "rounds = 3", "sweep.tiebreaks = [[], ['BH'], ['RTNG']]", RATES)
    shared = play(group, 1, 0, ["players", "games"])
    assert len({played.values["kendall_tau"] for played in shared}) == 3
    for cell, played in zip(group, shared, strict=True):
        alone = kept(cell)
        alone.values["solve_seconds"] = played.values["solve_seconds"]
        assert alone == played
    assert play(group, 1, 0)[0][1:] == ([], [])


def test_formats_keep_their_own_length(cells):
    variants = 'variants = ["club", "round-robin", "double-round-robin", "knockout"]'
    every = cells(variants, "rounds = 2", "field.players = 7", "knockout_draws = 'lot'")
    lengths = [(v["rounds_played"], v["games_played"]) for v in (kept(cell).values for cell in every)]
    assert lengths == [(2, 6), (7, 21), (14, 42), (3, 6)]


class AlwaysDrawn:
    def chances(self, white, black):
        return Chances(0, 1, 0)


def test_a_knockouts_draws_go_by_its_rule(cells):
    sweep = "sweep.knockout_draws = ['replay', 'lot', 'black']"
    every = cells('variants = ["knockout"]', "field.players = 16", sweep)
    replay, lot, black = (kept(replace(cell, outcomes=AlwaysDrawn())) for cell in every)
    assert [p.values["games_played"] for p in (replay, lot, black)] == [15 * (1 + MOST_REPLAYS), 15, 15]
    assert all(game["advances"] == game["black"] for game in black.games)
    assert {game["advances"] == game["black"] for game in lot.games} == {True, False}
    assert (black.values["sole_winner"], black.values["live_last_round"]) == (1, 1)
    usual = kept(every[0])
    assert all((game["result"] == "draw") == (game["replays"] > 0) for game in usual.games)


def test_a_knockout_always_ends_however_many_stay_away(cells):
    rates = "rates = {forfeits = 0.3, absences = 0.2, withdrawals = 0.4}"
    (cell,) = cells('variants = ["knockout"]', "field.players = 6", rates)
    values = [kept(cell, index).values for index in range(25)]
    assert not any(each["failed"] for each in values)
    assert min(each["rounds_played"] for each in values) < 3


def test_clubmates_and_listed_seeds_are_kept_apart(cells):
    apart = "keep_apart = [{column = 'club'}, {seeds = [1, 7]}]"
    variants = f'variants = ["club", {{name = "apart", rules = "club", {apart}}}]'
    met = []
    for cell in cells(variants, "rounds = 3", "field = {players = 12, clubs = 3}"):
        played = kept(cell)
        row = {each["id"]: each for each in played.players}
        pairs = [(row[game["white"]], row[game["black"]]) for game in played.games]
        assert set(Counter(each["club"] for each in played.players).values()) == {4}
        clubmates = any(a["club"] == b["club"] for a, b in pairs)
        met.append((clubmates, any({a["seed"], b["seed"]} == {1, 7} for a, b in pairs)))
    assert met == [(True, True), (False, False)]


def test_an_entry_list_keeps_its_columns(cells, tmp_path):
    (tmp_path / "list.csv").write_text(
        "name,rating,school\nA,2000,x\nB,1900,y\nC,1800,x\nD,1700,y\n", "utf-8"
    )
    (cell,) = cells(
        'variants = ["club"]', "rounds = 1", "field.entries = 'list.csv'", "keep_apart.column = 'school'"
    )
    assert {frozenset((g["white"], g["black"])) for g in kept(cell).games} == {
        frozenset("14"),
        frozenset("23"),
    }


def test_virtual_points_go_to_the_seeds_named(cells):
    boost = "virtual_points = [{seeds = [1, 2, 3, 4], points = 1, last_round = 1}]"
    played = kept(*cells('variants = ["fide-dutch"]', "rounds = 1", "field.players = 8", boost))
    seed = {row["id"]: row["seed"] for row in played.players}
    assert [sorted((seed[g["white"]], seed[g["black"]])) for g in played.games] == [
        [1, 3],
        [2, 4],
        [5, 7],
        [6, 8],
    ]


def test_us_chess_options_and_seeding_change_the_games_but_not_the_field(cells):
    strict = '{name = "none", rules = "us-chess", us_chess = {alternation_limit = 0, equalization_limit = 0}}'
    drawn = '{name = "drawn", rules = "us-chess", seeding = "random"}'
    every = [kept(cell) for cell in cells(f'variants = ["us-chess", {strict}, {drawn}]', "rounds = 3")]
    assert all(one.games != other.games for one, other in combinations(every, 2))
    assert len({tuple((row["id"], row["strength"]) for row in played.players) for played in every}) == 1
    assert [all(r["seed"] == r["pairing_number"] for r in p.players) for p in every] == [True, True, False]


def test_look_ahead_finishes_events_that_get_stuck_without_it(cells):
    plain, ahead = cells(
        'variants = ["no-colors"]', "rounds = 5", "field.players = 6", "sweep.look_ahead = [false, true]"
    )
    stuck = next(index for index in range(40) if kept(plain, index).values["failed"])
    assert {row["place"] for row in kept(plain, stuck).players} == {None}
    assert not kept(ahead, stuck).values["failed"]


@pytest.mark.parametrize("who", ["seed", "true_rank"])
@pytest.mark.parametrize(("result", "points"), [("win", 1), ("draw", 0.5), ("loss", 0)])
def test_a_forced_result_changes_that_game_alone(cells, who, result, points):
    forced = f'{{name = "forced", rules = "club", force = [{{round = 2, result = "{result}"}}]}}'
    pair = cells(f'variants = ["club", {forced}]', "rounds = 2", "field.players = 10", f"follow.{who} = 3")
    for index in range(3):
        honest, played = (kept(cell, index) for cell in pair)
        row = followed(played)
        assert (row[who], row["id"]) == (3, followed(honest)["id"])
        game = board_of(played, row["id"], 2)
        before = game["white_score_before" if game["white"] == row["id"] else "black_score_before"]
        assert played.values["followed_score"] == row["score"] == before + points
        assert played.values["followed_place"] == row["place"]
        assert played.values["followed_wins"] == (row["place"] == 1)
        assert all(a == b for a, b in zip(honest.games, played.games, strict=True) if b is not game)


def test_the_followed_player_starts_with_the_color_asked_for(cells):
    names = [system.name for system in INDIVIDUAL if Feature.COLOR_LOT in system.supports]
    sweep = "sweep = {follow.color = ['white', 'black'], follow.seed = [2, 7]}"
    for cell in cells(f"variants = {names}", "rounds = 1", "field.players = 8", sweep):
        played = kept(cell)
        player = followed(played)["id"]
        assert board_of(played, player, 1)[cell.design.followed_color] == player


@pytest.mark.parametrize(
    ("rules", "number"), [("fide-dutch", 3), ("club", 1), ("round-robin", 2), ("knockout", 1)]
)
def test_a_forced_color_keeps_the_opponent(cells, rules, number):
    sweep = (
        f"sweep.force = [[{{round = {number}, color = 'white'}}], [{{round = {number}, color = 'black'}}]]"
    )
    rounds = "rounds = 3" * (rules in ("club", "fide-dutch"))
    pair = cells(f"variants = [{rules!r}]", rounds, "field.players = 8", "follow.seed = 3", sweep)
    white, black = map(kept, pair)
    player = followed(white)["id"]
    first, second = (board_of(played, player, number) for played in (white, black))
    assert (first["white"], second["black"], first["black"]) == (player, player, second["white"])
    assert simulate(pair[0], 1, 0).tournament.rounds[0].games[2].white_seed in (None, 3)
    assert simulate(pair[1], 1, 0).tournament.rounds[0].games[2].white_seed in (None, 6)
    if number == 3:
        assert white.values["followed_color_difference"] - black.values["followed_color_difference"] == 2


@pytest.mark.parametrize(
    ("variant", "line", "words"),
    [
        ('{rules = "knockout", rounds = 3}', "", "'rounds' has no effect under 'knockout'"),
        ('"knockout"', "rounds = 3", "no effect under any"),
        ('"club"', "us_chess.alternation_limit = 0", "no effect under any"),
        ('"club"', "sweep.knockout_draws = ['lot', 'black']", "no effect under any"),
        ('{rules = "round-robin", tiebreaks = ["BH"]}', "", "cannot be used in a round robin"),
        ('"round-robin"', "field.players = 500", "use fewer players"),
        ('"club"', "follow.seed = 33", "the field has 32"),
        ('"club"', "follow = {seed = 1, true_rank = 1}", "Keep one"),
        ('"club"', "follow.color = 'white'", "there is none"),
        ('{rules = "club", follow = 3}', "", "is a table"),
        ('{rules = "club", follow.sead = 3}', "", "Did you mean 'follow.seed'"),
        ('"club"', "force = [{round = 1, result = 'loss'}]", "none is followed"),
        ('"club"', "force = [{round = 8, result = 'loss', seed = 1}]", "ends with round 7"),
        ('"club"', "force = [{round = 1, result = 'lose', seed = 1}]", "loss"),
        ('"club"', "force = [{round = 1, seed = 1}]", "needs a `result` or a `color`"),
        ('"club"', "force = [{round = 0, result = 'win', seed = 1}]", "`round`: Write a whole number"),
        ('"club"', "force = 'loss'", "list of tables"),
        ('"club"', "keep_apart = [{column = 'club'}]", "clubs = 4"),
        ('"club"', "keep_apart = [{seeds = [1]}]", "two or more"),
        ('"club"', "virtual_points = [{seeds = [1], points = 1}]", "needs `last_round`"),
    ],
)
def test_an_impossible_or_idle_design_is_refused(cells, variant, line, words):
    with pytest.raises(InputError, match="line") as refusal:
        cells(f"variants = [{variant}]", line)
    assert words in str(refusal.value)


@pytest.mark.parametrize("rules", ["fide-team", "team-round-robin"])
def test_rules_for_teams_are_refused_since_a_simulated_field_has_none(cells, rules):
    with pytest.raises(InputError, match="Only rules for individual players"):
        cells(f"variants = ['{rules}']", "rounds = 3", "field.players = 8")
