"""What every pairing system can be asked about a round, and the answers that it gives."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.position import Pairing
from swissopt.models.rounds import Color, Game, PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.naming import named, shortened
from swissopt.solver.explain.reasons import Kind, Reason, Verdict
from swissopt.solver.explain.summary import Departure, LevelCost, Progress, ScoreGroup, SolvedModel


class Origin(Enum):
    """How a round came about, which matters if it is not the one that the rules give."""

    RULES = auto()
    LOOK_AHEAD = auto()
    REPAIRED = auto()
    EDITED = auto()
    IMPORTED = auto()


class Background(NamedTuple):
    """What the records know of a round, beyond its games."""

    origin: Origin = Origin.RULES
    notes: tuple[Reason, ...] = ()
    wording_only: bool = False  # Nobody will read a reason's players and facts, which can spare solves.


class Why(NamedTuple):
    """Why a player has this opponent and this color, the bye, or no game."""

    player: str
    opponent: str | None
    color: Color | None
    headline: Message  # what the player has in this round
    reasons: list[Reason]


class Telling(NamedTuple):
    """An answer as it is said: the headline introduces the two players, and the steps use short names."""

    headline: Message
    steps: list[Reason]


def telling(why: Why, detail: bool = False) -> Telling:
    """Return what a director would say aloud, or with `detail` the full chain."""
    steps = [reason for reason in why.reasons if detail or not reason.detail]
    headline, *messages = shortened([why.headline, *(step.message for step in steps)])
    return Telling(headline, [s._replace(message=m) for s, m in zip(steps, messages, strict=True)])


class WhyNot(NamedTuple):
    """The verdict on a game, a bye or a whole round that somebody asked about."""

    verdict: Verdict
    reason: Reason
    games: tuple[Game, ...] = ()  # of the best round that grants what was asked
    byes: tuple[str, ...] = ()
    moved: tuple[tuple[str, str], ...] = ()  # its boards that the published round does not have
    facts: tuple[Message, ...] = ()  # what makes it illegal, in full


class Grouping(NamedTuple):
    """The score groups of a round as it was published."""

    groups: list[ScoreGroup]
    floats: list[tuple[str, str]]  # the games between different scores, with the higher first
    bye: str | None
    by_hand: Pairing  # the fixed boards and bye, whose players are in no group
    notes: list[Reason]
    pulls_up: bool = False  # in those games the lower player changes groups, and nobody moves down


class Overview(NamedTuple):
    """One section's round as a whole. A system fills in the parts that it has."""

    section: str
    heading: Message
    by_the_rules: bool
    reasons: Sequence[Reason]
    grouping: Grouping | None = None
    about_departures: Message | None = None  # introduces them, or says why there are none
    departures: Sequence[Departure] = ()
    levels: Sequence[LevelCost] = ()
    teams: Tournament | None = None  # in a team event, the view whose entrants these ids name


class Models(NamedTuple):
    """The CP-SAT models that pair one section's round, and what that round costs."""

    rules: str
    levels: Sequence[LevelCost]
    solved: Sequence[SolvedModel]


class Explainer(Protocol):
    """Answers questions about one section's part of one round. Players are given by their ids."""

    section: Section  # as it stood before the round
    round: Round  # only this section's games and byes

    @property
    def caveats(self) -> Sequence[Reason]:
        """What a reader must know before any other sentence about this round."""

    @property
    def meanings(self) -> Mapping[str, Message]:
        """What each rule that a reason may cite asks for, by the rule's name."""

    def why(self, player: str) -> Why: ...

    def why_not(self, player: str, other: str | None) -> WhyNot:
        """Judge a game against another player of the section, or with None the bye."""

    def judge(self, proposal: Round) -> WhyNot:
        """Compare a round that was drawn up by hand with the system's own."""

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        """Describe the whole round. A cause may take a solve, so only so many departures get one."""

    def grouping(self) -> Grouping | None:
        """Return the score groups without solving anything, or None if scores play no part."""

    def halves(self, player: str) -> tuple[Sequence[str], Sequence[str]]:
        """Return the top and bottom half of the player's score group. They are empty where none count."""

    def models(self) -> Models | None:
        """Return the models that pair the round, or None if it has no legal pairing."""


class BasicExplainer:
    """The explainer of a system that leaves no choice: every answer cites its one rule.

    A new system gets this by default. To say more, override the methods whose names begin with `about`.
    """

    caveats: Sequence[Reason] = ()

    def __init__(
        self,
        section: Section,
        round_: Round,
        rule: str,
        article: str = "",
        by_the_rules: bool = True,
    ) -> None:
        """`rule` is the system's name. `by_the_rules` is false if the round is not the one that it gives."""
        self.section, self.round, self._whole = section, section.part_of(round_), round_
        self.rule, self.article, self.by_the_rules = rule, article, by_the_rules

    def name(self, player: str) -> str:
        return named(self.section.tournament.by_id[player])

    def about_game(self, game: Game) -> Message:
        return msg("The {rules} rules decide who meets whom.", rules=self.rule)

    def about_no_game(self, player: str) -> tuple[Message, Message]:
        """Return the headline and the reason for a player who has no game."""
        has_bye = any(bye.player == player and bye.kind is PlayerOutcome.BYE for bye in self.round.byes)
        return (
            idle_headline(self.round.number, self.name(player), has_bye),
            msg("The {rules} rules decide who plays in each round.", rules=self.rule),
        )

    def about_unplayed(self, player: str, other: str | None) -> Message:
        """Say why a game, or with None a bye, is not in this round."""
        return msg("The {rules} rules decide, and leave no choice.", rules=self.rule)

    def about_round(self) -> Message:
        if self.by_the_rules:
            return msg("The {rules} rules decide every game.", rules=self.rule)
        return msg("The {rules} rules decide every game, but this round departs from them.", rules=self.rule)

    def about_no_model(self) -> Message:
        return msg("The {rules} rules have no proposal to judge and no model to export.", rules=self.rule)

    @property
    def meanings(self) -> Mapping[str, Message]:
        return {}

    def why(self, player: str) -> Why:
        game = next((g for g in self._whole.games if player in (g.white, g.black)), None)
        if game is None:
            headline, message = self.about_no_game(player)
            return Why(player, None, None, headline, [self._reason(message, player)])
        color, opponent = (Color.WHITE, game.black) if game.white == player else (Color.BLACK, game.white)
        headline = game_headline(self.round.number, self.name(player), color, self.name(opponent))
        return Why(player, opponent, color, headline, [self._reason(self.about_game(game), player, opponent)])

    def why_not(self, player: str, other: str | None) -> WhyNot:
        games = self._whole.games
        byes = tuple(bye.player for bye in self._whole.byes if bye.kind is PlayerOutcome.BYE)
        if other is None:
            is_paired, name = player in byes, self.name(player)
            paired = msg("A bye for {name} is in this round.", name=name)
            unpaired = msg("A bye for {name} is not in this round.", name=name)
        else:
            is_paired = any({game.white, game.black} == {player, other} for game in games)
            a, b = self.name(player), self.name(other)
            paired = msg("{a} against {b} is in this round.", a=a, b=b)
            unpaired = msg("{a} against {b} is not in this round.", a=a, b=b)
        if is_paired:
            reason = self._reason(paired, player, other)._replace(rule="", article="", kind=Kind.IN_ROUND)
            return WhyNot(Verdict.PAIRED, reason, games, byes)
        message = sentences(unpaired, self.about_unplayed(player, other))
        return WhyNot(Verdict.ILLEGAL, self._reason(message, player, other))

    def judge(self, proposal: Round) -> WhyNot:
        raise InputError(self.about_no_model())

    def overview(self, most_causes: int | None = None, progress: Progress = iter) -> Overview:
        number, section = self.round.number, self.section.name
        heading = (
            msg("Round {round}, section {section}", round=number, section=section)
            if section
            else msg("Round {round}", round=number)
        )
        return Overview(section, heading, self.by_the_rules, [self._reason(self.about_round())])

    def grouping(self) -> Grouping | None:
        return None

    def halves(self, player: str) -> tuple[Sequence[str], Sequence[str]]:
        return (), ()

    def models(self) -> Models | None:
        raise InputError(self.about_no_model())

    def _reason(self, message: Message, *players: str | None) -> Reason:
        return Reason(self.rule, self.article, Kind.PREARRANGED, message, tuple(filter(None, players)))


def game_headline(number: int, name: str, color: Color | None, opponent: str) -> Message:
    """`color` is None in a game without sides."""
    values = {"round": number, "name": name, "opponent": opponent}
    if color is None:
        return msg("Round {round}: {name} meets {opponent}.", **values)
    if color is Color.WHITE:
        return msg("Round {round}: {name} has White against {opponent}.", **values)
    return msg("Round {round}: {name} has Black against {opponent}.", **values)


def idle_headline(number: int, name: str, has_bye: bool) -> Message:
    if has_bye:
        return msg("Round {round}: {name} has the bye.", round=number, name=name)
    return msg("Round {round}: {name} has no game.", round=number, name=name)
