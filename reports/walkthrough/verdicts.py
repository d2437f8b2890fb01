"""The verdict on a game that was asked about, with the boards that it would move."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.director.answers import Judgment
from swissopt.models.messages import Joined, Message, msg, verbatim
from swissopt.models.rounds import PlayerOutcome
from swissopt.reports.careers import Person
from swissopt.reports.labels import UNPLAYED
from swissopt.reports.walkthrough.rule_names import CitedRule, cited_rules
from swissopt.reports.walkthrough.scene import Board, Scene
from swissopt.solver.explain.naming import shortened
from swissopt.solver.explain.reasons import Verdict

_LABELS = {
    Verdict.PAIRED: msg("The rules give it"),
    Verdict.ILLEGAL: msg("Not allowed"),
    Verdict.WORSE: msg("Allowed, but worse"),
    Verdict.LATER: msg("Allowed, but later in line"),
}


class Ruling(NamedTuple):
    other: Person | None  # None stands for the bye
    verdict: Verdict
    label: Message
    opening: Message  # the verdict in a sentence
    grounds: Message | None
    caveats: list[Message]
    facts: tuple[Message, ...]
    rules: list[CitedRule]
    before: list[Board]
    after: list[Board]  # with the game that was asked about first


def ruling(scene: Scene, player: str, other: str | None, judgment: Judgment) -> Ruling:
    answer, people = judgment.why_not, scene.people
    after = [Board(0, people[white], people[black]) for white, black in answer.moved]
    after += [Board(0, people[one], UNPLAYED[PlayerOutcome.BYE]) for one in judgment.new_byes]
    after.sort(key=lambda board: people[player] not in board)
    moving = {one for board in answer.moved for one in board}.union(judgment.new_byes)
    before = [scene.board(game) for game in scene.explainer.round.games if game.white in moving]
    before += [scene.bye(one) for one in scene.byes if one in moving]
    before.sort(key=lambda board: people[player] not in board and people.get(other or "") not in board)
    is_in_round = answer.verdict is Verdict.PAIRED and not after
    return Ruling(
        None if other is None else people[other],
        answer.verdict,
        msg("In this round") if is_in_round else _LABELS[answer.verdict],
        *_apart(shortened([answer.reason.message])[0]),
        [reason.message for reason in judgment.caveats],
        answer.facts,
        cited_rules(scene.explainer, [answer.reason]),
        before,
        after,
    )


def _apart(message: Message) -> tuple[Message, Message | None]:
    """Return the first of the sentences that a message joins, and the rest."""
    whole = message.values.get("0")
    if not isinstance(whole, Joined) or len(whole.parts) < 2:
        return message, None
    return verbatim(whole.parts[0]), verbatim(replace(whole, parts=whole.parts[1:]))
