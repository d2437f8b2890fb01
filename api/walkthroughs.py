"""Explanations together with what a screen shows around them. Each answer is plain data."""

from typing import NamedTuple

from swissopt.director.inquiries import ExplainedRound, entrant_in, raise_any_dead_end
from swissopt.director.teams.subjects import find_rival, find_subject
from swissopt.formats.store import Store
from swissopt.models.errors import InputError
from swissopt.models.messages import Action, action
from swissopt.models.rounds import Round
from swissopt.models.sections import Section, section_of
from swissopt.reports.careers import Person
from swissopt.reports.walkthrough.reasons import Account, account
from swissopt.reports.walkthrough.rounds import DeadEnd, Summary, dead_end, summary
from swissopt.reports.walkthrough.scene import BoardGroup, Scene
from swissopt.reports.walkthrough.verdicts import Ruling, ruling
from swissopt.solver.explain.reasons import Verdict
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of
from swissopt.systems.swiss.dead_end import DeadEndError

_MOST_CAUSES = 12  # of a round's departures, since each takes a solve and the rest are a click away


class Question(NamedTuple):
    """It is about a player or a team, or else about a section's round, by default its latest."""

    section: str
    round: int | None = None
    player: str | None = None
    why_not: str | None = None  # a player, or "bye"
    everybody: bool = False  # whether a large score group is listed in full


class Walkthrough(NamedTuple):
    round: int
    boards: list[BoardGroup]
    player: Person | None = None
    account: Account | None = None
    ruling: Ruling | None = None
    by_hand: tuple[Action, ...] = ()  # the steps that would bring about the game that was asked for


def walk_through(store: Store, question: Question) -> Walkthrough | DeadEnd:
    """Return a round's boards, with any player's reasons and any verdict that the question asks for."""
    state = store.read()
    tournament = state.tournament
    explained = ExplainedRound(state, question.round, question.section)
    subject = None if question.player is None else find_subject(tournament, question.player)
    try:
        explainers = explained.explainers() if subject is None else [explained.explainer_of(subject.player)]
    except DeadEndError as error:
        return dead_end(error)
    if not explainers:
        return Walkthrough(explained.number, [])
    explainer = explainers[0]
    scene = Scene(explainer, tournament)
    found = Walkthrough(explainer.round.number, scene.board_groups())
    if subject is None:
        return found
    player, entrant = subject.player, entrant_in(explainer, subject.player)
    also: tuple[str, ...] = ()
    if question.why_not is not None:
        rival = find_rival(tournament, question.why_not, subject)
        if (
            rival
            and has_teams(explainer.section.settings)
            and rival.player not in section_of(tournament, player).ids
        ):
            raise InputError(explained.why_not(player, rival.player).reason.message)
        other, judgment, _ = explained.about_game(player, rival.player if rival else None, verdict_only=True)
        judged = ruling(scene, entrant, other, judgment)
        steps = _by_hand(section_of(tournament, player), explainer.round, judged)
        found = found._replace(ruling=judged, by_hand=steps)
        also = (*filter(None, [other]), *judgment.why_not.reason.players)
    _, why, team = explained.about_player(player, bool(subject.team))
    if team:  # The facts beside the steps are those of the teams.
        why = why._replace(player=team.player, opponent=team.opponent)
    return found._replace(player=scene.people[entrant], account=account(scene, why, also, question.everybody))


def sum_up(store: Store, question: Question) -> list[Summary | DeadEnd]:
    """Describe a section's round. Unless a round is named, say first if the next one cannot be paired."""
    state, found = store.read(), list[Summary | DeadEnd]()
    try:
        if question.round is None:
            raise_any_dead_end(state.tournament)
    except DeadEndError as error:
        found.append(dead_end(error))
    explainers = ExplainedRound(state, question.round, question.section).explainers()
    return [*found, *(summary(Scene(e, state.tournament), e.overview(_MOST_CAUSES)) for e in explainers)]


def _by_hand(section: Section, round_: Round, judged: Ruling) -> tuple[Action, ...]:
    """Only a coming round takes a fixed board, so one that is paired has to be taken back first.

    The steps name players, so none is offered for a match.
    """
    can_fix = Feature.FIXED_BOARDS in system_of(section.settings).supports
    if has_teams(section.settings) or not (can_fix and judged.after) or judged.verdict is Verdict.ILLEGAL:
        return ()
    _, white, black = judged.after[0]
    if isinstance(black, Person):
        fix = action("fix", white=white.id, black=black.id, round=round_.number)
    else:
        fix = action("bye", player=white.id, round=round_.number, kind="allocated")
    if round_.number == section.coming:
        return (fix,)
    if round_.number < len(section.rounds) or round_.open_games != round_.games:
        return ()
    return (action("unpair", section=section.name) if section.name else action("unpair"), fix)
