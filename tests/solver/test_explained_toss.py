"""What a player is told of the toss and of the switch limit can be counted on the pairing sheet."""

import re

from support.explaining import explainer_for
from support.plain_us_chess import Director, played_through

TOSS = re.compile(r"player (\w+) in odd games and (\w+) in even ones, and this is the (\d+)\w\w game")
RATINGS = re.compile(r"That puts (.+?) against (.+?) before (.+?) against (.+?\))\.")


def test_the_toss_and_the_place_of_the_game_give_the_color():
    places = set()
    for seed in range(8):
        for event, round_ in played_through(seed, (6, 12)):
            explainer, rank = explainer_for(event, round_), list(Director(event).rank)
            for place, game in enumerate(round_.games, start=1):
                text = " ".join(reason.text for reason in explainer.why(game.white).reasons)
                if "-point limit" in text:
                    assert text.index("limit the rating gap") < text.index("-point limit")
                for odd, even, told in TOSS.findall(text):
                    of_higher = "White" if rank.index(game.white) < rank.index(game.black) else "Black"
                    assert (int(told), odd if place % 2 else even) == (place, of_higher)
                    places.add(place)
    assert places >= {1, 2, 3}


def test_the_odd_player_rule_is_told_with_the_players_own_ratings():
    told = 0
    for seed in range(8):
        for event, round_ in played_through(seed, (6, 12)):
            explainer = explainer_for(event, round_)
            labels = {f"{one.name} ({one.rating or 'unrated'})" for one in event.players}
            for game in round_.games:
                for reason in explainer.why(game.white).reasons:
                    for four in RATINGS.findall(reason.text):
                        assert reason.rule == "odd-player"
                        assert set(four) <= labels
                        assert four[:2] != four[2:]
                        told += 1
    assert told
