"""A player's reasons as numbered steps, and the facts against which they can be checked."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from swissopt.models.messages import Message, msg
from swissopt.reports.careers import Careers, Person, Step
from swissopt.reports.walkthrough.rule_names import CitedRule, cited_rules
from swissopt.reports.walkthrough.scene import Scene
from swissopt.solver.explain.words import points
from swissopt.systems.explainer import Why, telling

_MOST_NAMED = 24  # A step that rests on more players is about a crowd, and picks nobody out.
_MOST_ROWS = 12  # A longer list keeps only its ends, and those whom a step names with their neighbors.


class Said(NamedTuple):
    number: int | None  # None for a step that only the full chain has
    message: Message
    players: tuple[str, ...]


class Row(NamedTuple):
    person: Person
    place: int | None  # in the player's score group
    score: Message | None  # given outside that group
    past: list[Step]
    now: Person | Message | None  # the opponent, or the kind of bye
    steps: list[int]  # the numbered steps that name this player


class Part(NamedTuple):
    heading: Message
    rows: list[Row | int]  # a number stands for so many players who are left out


class Account(NamedTuple):
    headline: Message
    steps: list[Said]
    rules: list[CitedRule]
    score: Message | None
    parts: list[Part]


def account(scene: Scene, why: Why, also: Sequence[str], everybody: bool) -> Account:
    """`also` has further players whose facts are wanted. `everybody` leaves nobody of the group out."""
    full, aloud, numbers = telling(why, detail=True), iter(telling(why).steps), count(1)
    # The steps that are always shown keep their own wording, which introduces each name in full.
    told = [step if step.detail else next(aloud) for step in full.steps]
    steps = [
        Said(None if s.detail else next(numbers), s.message, () if s.players[_MOST_NAMED:] else s.players)
        for s in told
    ]
    asked = [why.player, *filter(None, [why.opponent]), *also[:_MOST_NAMED]]
    score = scene.scores.get(why.player)
    parts = _Facts(scene, why.player, steps, asked).parts(everybody)
    rules = cited_rules(scene.explainer, told)
    return Account(full.headline, steps, rules, None if score is None else points(score), parts)


class _Facts:
    def __init__(self, scene: Scene, player: str, steps: Sequence[Said], asked: Sequence[str]) -> None:
        self._scene, self._player = scene, player
        self._careers = Careers(scene.explainer.section, scene.people)
        groups = scene.grouping.groups if scene.grouping else []
        group = next((group.players for group in groups if player in group.players), [])
        self._places = {one: place for place, one in enumerate(group, start=1)}
        self._named = dict.fromkeys([*asked, *(one for step in steps for one in step.players)])
        self._numbers = defaultdict[str, list[int]](list)
        for step in steps:
            for one in dict.fromkeys(step.players) if step.number else ():
                self._numbers[one].append(step.number or 0)

    def parts(self, everybody: bool) -> list[Part]:
        top, bottom = self._scene.explainer.halves(self._player)
        halved, known = {*top, *bottom}, self._scene.explainer.section.ids
        rest = [one for one in self._places if one not in halved]
        others = [one for one in self._named if one not in self._places and one in known]
        named = msg("The teams named") if self._scene.of_teams else msg("The players named")
        lists = [
            (msg("Top half"), top),
            (msg("Bottom half"), bottom),
            (msg("Not counted in the halves") if halved else msg("In order of seeding"), rest),
            (msg("Outside the group") if self._places else named, others),
        ]
        return [Part(heading, self._rows(players, everybody)) for heading, players in lists if players]

    def _rows(self, players: Sequence[str], everybody: bool) -> list[Row | int]:
        if everybody or len(players) <= _MOST_ROWS:
            return [self._row(player) for player in players]
        near = {n + step for n, one in enumerate(players) if one in self._named for step in (-1, 0, 1)}
        rows, following = list[Row | int](), 0
        for n in sorted(near.intersection(range(len(players))) | {0, len(players) - 1}):
            if n > following:
                rows.append(n - following if n - following > 1 else self._row(players[following]))
            rows.append(self._row(players[n]))
            following = n + 1
        return rows

    def _row(self, player: str) -> Row:
        scene, place = self._scene, self._places.get(player)
        game, score = scene.games.get(player), scene.scores.get(player)
        now = scene.people[game.black if game.white == player else game.white] if game else None
        return Row(
            scene.people[player],
            place,
            None if place or score is None else points(score),
            self._careers.steps(player),
            now or scene.byes.get(player),
            self._numbers[player],
        )
