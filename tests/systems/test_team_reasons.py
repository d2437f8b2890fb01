"""The reasons for a team's match and color, against enumeration and on the shared events."""

import random
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from support.brute_team_reasons import BruteReasons
from support.shared import shared_files
from support.team_positions import SYSTEM, positions

from swissopt.director.inquiries import ExplainedRound
from swissopt.formats.store import State
from swissopt.formats.trf.reader import read_trf
from swissopt.models.sections import sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.line_ups import lined_up
from swissopt.models.teams.settings import ColorType
from swissopt.solver.explain.reasons import Kind, Verdict
from swissopt.systems.explainer import Background
from swissopt.systems.swiss.rounds import round_of
from swissopt.systems.teams.wording import FOR_TEAMS

ORDERS = {"3.5", "3.6"}
COUNTED = {"C4", "C7", "C8", "C9", "C10"}
ARTICLES = {"C1", "C2", "3.4.2", "3.4.3", "3.4.4", "C5", "C6", *COUNTED, *ORDERS}
COLOR_RULES = {f"4.3.{number}" for number in range(1, 10)}


def require_team_words(*messages):
    for text in map(str, messages):
        assert not re.search(r"\b(players?|games?(?! points?))\b", text), text


def check_verdict(explainer, brute, ours, team, other):
    """Return the article that the explainer cites against a match or a bye, once enumeration agrees."""
    answer, theirs = explainer.why_not(str(team), other and str(other)), brute.round_with(team, other)
    reason = answer.reason
    require_team_words(reason.message, *answer.facts)
    assert (answer.verdict is Verdict.ILLEGAL) == (theirs is None)
    if theirs is None:
        if reason.article == "C1" and reason.kind is Kind.BARRED:
            assert (team, other) in brute.barred
        if reason.article == "C2" and reason.kind is Kind.BARRED:
            assert team in brute.no_bye
        return reason.article
    assert {(int(game.white), int(game.black)) for game in answer.games} == theirs[0]
    if theirs == ours:
        assert answer.verdict is Verdict.PAIRED
        return ""
    article, least, cost = brute.first_difference(ours, theirs)
    assert (reason.article, answer.verdict) == (
        article,
        Verdict.LATER if article in ORDERS else Verdict.WORSE,
    )
    if article in COUNTED:
        assert (reason.facts["least_cost"], reason.facts["cost"]) == (least, cost)
    if article in ORDERS:
        assert int(reason.facts["got"]) < int(reason.facts["instead"])
    return article


def check_color(explainer, brute, team):
    why = explainer.why(str(team))
    require_team_words(why.headline, *(reason.message for reason in why.reasons))
    if why.opponent is None:
        return ""
    (reason,) = (reason for reason in why.reasons if reason.kind is Kind.COLOR)
    assert reason.article == brute.color_article(team, int(why.opponent))
    if reason.article in ("4.3.1", "4.3.7", "4.3.8", "4.3.9"):
        first, other = brute.first_team(team, int(why.opponent))
        primary = brute.settings.teams.primary
        ground = "the smaller pairing number"
        if brute.real[first] > brute.real[other] or brute.secondary[first] > brute.secondary[other]:
            score = primary if brute.real[first] > brute.real[other] else primary.other
            ground = f"more {score.replace('-', ' ')}"
        assert f"{explainer.section.names(str(first))} has {ground}, and so is" in str(reason.message)
    return reason.article


def cited(found):
    """Ask about every match, bye and color of each round, and count the articles in the answers."""
    articles = Counter()
    for section, pairing in found:
        if pairing is None:
            continue
        round_ = lined_up(section, round_of(team_section(section).tournament, [pairing]))
        explainer, brute = SYSTEM.explainer(section, round_, Background()), BruteReasons(section)
        ours = brute.round()
        questions = [*combinations(brute.field, 2), *((team, None) for team in brute.field if ours[1])]
        articles.update(check_verdict(explainer, brute, ours, *question) for question in questions)
        articles.update(check_color(explainer, brute, team) for team in brute.field)
    return articles


def test_the_cited_article_is_the_one_that_enumeration_finds():
    """These few rounds have every article between them, but for the rare 4.3.9."""
    chosen = {
        (2, None): [0],
        (3, None): [3],
        (5, None): [1],
        (410, ColorType.B): [1, 2, 3],
        (414, ColorType.B): [3],
        (425, ColorType.B): [3],
    }
    found = [
        position
        for (seed, color_type), rounds in chosen.items()
        for number, position in zip(range(max(rounds) + 1), positions([seed], color_type), strict=False)
        if number in rounds
    ]
    assert cited(found).keys() >= ARTICLES | COLOR_RULES - {"4.3.9"}


@pytest.mark.long
def test_every_article_is_cited_rightly_in_many_events():
    articles = cited(positions(range(12))) + cited(positions([*range(410, 421), 425], ColorType.B))
    assert articles.keys() >= ARTICLES


def brute_before(tournament, number):
    (section,) = sections_of(tournament)
    return BruteReasons(section.with_rounds(section.rounds[: number - 1]))


@pytest.mark.parametrize("path", shared_files("corpus/teams/t038.trf"))
def test_the_other_team_alternates_where_the_first_team_has_not_played(path):
    tournament = read_trf(path, print)
    (explainer,), brute = ExplainedRound(State(tournament), 3).explainers(), brute_before(tournament, 3)
    matches = [(int(game.white), int(game.black)) for game in explainer.round.games]
    team = next(match[0] for match in matches if brute.color_article(*match) == "4.3.9")
    assert check_color(explainer, brute, team) == "4.3.9"


def explain_every_round(path):
    state, dice = State(read_trf(path, print)), random.Random(0)
    for number in range(1, len(state.tournament.rounds) + 1):
        (explainer,) = ExplainedRound(state, number).explainers()
        overview, teams = explainer.overview(), sorted(explainer.section.ids)
        assert overview.by_the_rules
        brute = brute_before(state.tournament, number)
        require_team_words(overview.about_departures, *(each.cause.message for each in overview.departures))
        for team in teams:
            check_color(explainer, brute, int(team))
            other = dice.choice([None, *(one for one in teams if one != team)])
            require_team_words(explainer.why_not(team, other).reason.message)
        for game in state.tournament.rounds[number - 1].games:
            why = explainer.why_seated(game.white)
            assert (why.opponent, why.reasons[-1].kind) == (game.black, Kind.BOARD_COLOR)


@pytest.mark.parametrize("path", shared_files("corpus/teams/t00[14].trf"))
def test_every_round_of_an_event_is_explained(path):
    explain_every_round(path)


@pytest.mark.long
@pytest.mark.parametrize("path", shared_files("corpus/teams/*.trf"))
def test_every_round_of_every_event_is_explained(path):
    explain_every_round(path)


def test_each_reworded_sentence_is_still_in_the_source_and_keeps_its_values():
    root = Path(__file__).parents[2]
    files = (path for folder in ("solver", "systems") for path in (root / folder).rglob("*.py"))
    source = re.sub(r'"\s+"', "", "".join(p.read_text("utf-8") for p in files if p.name != "wording.py"))
    for text, wording in FOR_TEAMS.items():
        assert text in source
        assert set(re.findall("{.*?}", text)) == set(re.findall("{.*?}", wording.text))
