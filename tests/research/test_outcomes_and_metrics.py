import random
from fractions import Fraction
from itertools import product

import pytest
from scipy import stats

from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.research.measuring.metrics import finish_of, measure, ranking_metrics
from swissopt.research.playing.outcomes import MODELS, STRONGEST, OutcomeModel


@pytest.mark.parametrize(
    ("model", "white", "black", "chances"),
    [
        ("milvang", 2467, 2344, (0.511, 0.351, 0.138)),
        ("milvang", 1200, 1400, (0.263, 0.169, 0.568)),
        ("milvang", 2200, 2400, (0.141, 0.309, 0.550)),
        ("milvang", 2400, 2200, (0.634, 0.262, 0.104)),
        ("milvang", 2000, 2000, (0.363, 0.317, 0.319)),
        ("milvang", 2800, 1000, (1, 0, 0)),
        ("milvang", 1000, 2800, (0, 0, 1)),
        ("logistic", 2000, 2000, (0.355, 0.363, 0.282)),
        ("normal", 1500, 1500, (0.35, 0.3, 0.35)),
        ("normal", 1500, 1700, (0.092, 0.3, 0.608)),  # Φ(0.7) is 0.758
        ("normal", 1900, 1500, (0.8385, 0.1615, 0)),  # Φ(1.4) is 0.91924
    ],
)
def test_known_chances(model, white, black, chances):
    assert OutcomeModel(model).chances(white, black) == pytest.approx(chances, abs=0.00051)


@pytest.mark.parametrize("model", MODELS)
def test_chances_are_probabilities_at_every_strength(model):
    for white, black in product(range(0, STRONGEST + 1, 50), repeat=2):
        chances = OutcomeModel(model).chances(white, black)
        assert min(chances) >= -1e-12
        assert sum(chances) == pytest.approx(1)


def test_the_logistic_model_runs_out_of_draws_among_weak_players():
    assert [OutcomeModel("logistic").needs_clamp(strength) for strength in (1037, 1038)] == [True, False]


@pytest.mark.parametrize("size", [2, 3, 8, 33])
def test_rank_correlations_agree_with_scipy(size):
    dice, true = random.Random(size), list(range(1, size + 1))
    for _ in range(10):
        finish = dice.sample(true, size)
        found = ranking_metrics(finish)
        assert found["kendall_tau"] == pytest.approx(stats.kendalltau(true, finish).statistic)
        assert found["spearman_rho"] == pytest.approx(stats.spearmanr(true, finish).statistic)
    assert [ranking_metrics(order)["ranking_differences"] for order in (true, true[::-1])] == [0, 1]


def test_a_tournament_worked_by_hand():
    white, draw, forfeit = Result.WHITE_WINS, Result.DRAW, Result.WHITE_WINS_BY_FORFEIT
    rounds = (
        Round(1, (Game(1, "a", "c", white), Game(2, "d", "b", draw))),
        Round(2, (Game(1, "a", "b", white), Game(2, "c", "d", forfeit))),
        Round(3, (Game(1, "a", "d", white), Game(2, "b", "c", white))),
    )
    players = tuple(Player(name, name, 2000 - n) for n, name in enumerate("abcd"))
    # The scores are 3, 1.5, 1 and 0.5, and the played colors WWW, BBW, BB and WB.
    assert measure(
        finish_of(Tournament(Settings(rounds=3), players, rounds), None, "abcd"), "badc"
    ) == pytest.approx(
        {
            "kendall_tau": Fraction(1, 3),
            "spearman_rho": 0.6,
            "games_played": 5,
            "rounds_played": 3,
            "ndcg": (2 + 3 * 0.63092975 + 0.43067656) / (3 + 2 * 0.63092975 + 0.5),
            "ranking_differences": 0.5,
            "winner_true_rank": 2,
            "strongest_wins": 0,
            "strongest_in_top_three": 1,
            "sole_winner": 1,
            "live_last_round": 1,
            "float_pairs": 4,
            "color_difference": 6,
            "final_color_difference": 6,
            "color_repeats": 4,
            "color_streaks": 1,
            "extra_white_gain": 1.75,
        }
    )
