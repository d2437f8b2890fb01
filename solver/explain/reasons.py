"""A reason as data: the rule that it cites, what kind of thing it says, and whom and what it rests on."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from swissopt.models.messages import Message, joined, msg


class Verdict(StrEnum):
    """What the rules say to a game or a round that somebody asks about."""

    PAIRED = "paired"  # it is what they give
    ILLEGAL = "illegal"  # no legal round has it
    WORSE = "worse"  # it is legal, but loses on a criterion
    LATER = "later"  # it is as good, but comes later in the order in which rounds are tried


class Kind(StrEnum):
    """What a reason says. docs/json.md lists the facts that come with each."""

    # About the whole round.
    NOT_YET_PAIRED = "not-yet-paired"
    CORRECTED_SINCE = "corrected-since"
    NOT_BY_THE_RULES = "not-by-the-rules"
    BY_THE_RULES = "by-the-rules"
    # About what came before any rule.
    VIRTUAL_POINTS = "virtual-points"
    SEEDING_ROUND = "seeding-round"
    FIXED_BY_HAND = "fixed-by-hand"
    OTHER_SECTION = "other-section"
    NOT_IN_ROUND = "not-in-round"
    NO_SHOW = "no-show"
    # About the opponent.
    IN_ROUND = "in-round"
    PREARRANGED = "prearranged"
    PLACE_IN_GROUP = "place-in-group"
    USUAL_GAME = "usual-game"
    TURN = "turn"
    NOT_COUNTED = "not-counted"
    HALVES = "halves"
    LEFT_OVER = "left-over"
    MOVED_DOWN = "moved-down"
    BRACKET = "bracket"
    PULLED_UP = "pulled-up"
    SIDES = "sides"
    CHANGED_SIDES = "changed-sides"
    STILL_FREE = "still-free"
    SHIFTED = "shifted"
    MEETS = "meets"
    BYE = "bye"
    SWITCH = "switch"
    # About a game that was not played.
    BARRED = "barred"
    STRANDS_OTHERS = "strands-others"
    AVOIDED = "avoided"
    TAKEN = "taken"
    WORSE = "worse"
    LATER = "later"
    # About the color.
    COLOR = "color"
    COLOR_HISTORY = "color-history"
    # About a player of a team.
    TEAM = "team"
    LINE_UP = "line-up"
    BOARD_COLOR = "board-color"


class Reason(NamedTuple):
    rule: str
    article: str
    kind: Kind
    message: Message
    players: tuple[str, ...] = ()  # the ids of those whom it rests on
    facts: Mapping[str, object] = MappingProxyType({})
    detail: bool = False  # true and relevant, but more than a director would say aloud

    @property
    def text(self) -> str:
        """The sentence in English, as a program reads it."""
        return str(self.message)


def citations(reasons: Iterable[Reason]) -> Message | None:
    """Return the rules that these reasons cite by article, each once."""
    cited = dict.fromkeys((reason.rule, reason.article) for reason in reasons if reason.article)
    each = (joined([rule, " (", article_label(article), ")"], "") for rule, article in cited)
    return joined(each) if cited else None


def article_label(article: str) -> Message | str:
    """Most articles are numbers, which every language reads."""
    rules, is_annex, number = article.partition(", annex ")
    return msg("{rules}, annex {number}", rules=rules, number=number) if is_annex else article


class Cause(NamedTuple):
    """Why a game was not played. It becomes a reason once a sentence says which game is meant."""

    rule: str
    article: str
    kind: Kind
    fault: Message  # whole sentences
    players: tuple[str, ...] = ()
    facts: Mapping[str, object] = MappingProxyType({})

    def told(self, message: Message, *about: str | None) -> Reason:
        """Return the cause as a sentence, which may be about further players."""
        players = tuple(dict.fromkeys((*filter(None, about), *self.players)))
        return Reason(self.rule, self.article, self.kind, message, players, self.facts)
