"""What a tournament announces in advance: the contents of `tournament.toml`."""

from dataclasses import dataclass, field
from fractions import Fraction

from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.rounds import Color, Outcome
from swissopt.models.variant import Variant

_PLAIN_FUND = PrizeFund()  # a default that records can recognize, and so leave out


@dataclass(frozen=True, slots=True)
class Points:
    """The point system. A value left as None follows the win or the draw."""

    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    bye: Fraction | None = None
    forfeit_win: Fraction | None = None
    forfeit_loss: Fraction = Fraction(0)
    full_bye: Fraction | None = None
    half_bye: Fraction | None = None
    absent: Fraction = Fraction(0)

    def of(self, outcome: Outcome) -> Fraction:
        """The points that an outcome earns. An unfinished game has earned none."""
        if outcome is Outcome.PENDING:
            return Fraction(0)
        value: Fraction | None = getattr(self, outcome.name.lower())
        if value is not None:
            return value
        return self.draw if outcome is Outcome.HALF_BYE else self.win


@dataclass(frozen=True, slots=True)
class KeepApart:
    """Players who should not meet: those listed, or those who share a value in a column."""

    players: tuple[str, ...] = ()
    column: str = ""
    strict: bool = True
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and (
            self.last_round is None or round_number <= self.last_round
        )


@dataclass(frozen=True, slots=True)
class VirtualPoints:
    """Points added to these players' scores for pairing these rounds, and for nothing else."""

    players: tuple[str, ...]
    points: Fraction
    first_round: int
    last_round: int


@dataclass(frozen=True, slots=True)
class FixedBoard:
    """A board that the director sets by hand. With no `black`, `white` gets the allocated bye."""

    round: int
    white: str
    black: str | None = None
    force: bool = False  # keep it even though it breaks a hard constraint


US_VARIATIONS = {
    "28L2a": "the bye may go to a higher-rated player of the lowest group, to improve colors",
    "29E4a": "on a minus score, equal claims to a color favor the lower-ranked player",
    "29E4d": "only the last two rounds' colors are compared",
    "29E5b1": "the higher limit serves only to avoid two extra Blacks",
    "29E5h": "both limits are lifted",
    "29E6b": "colors are repaired from the top board down, without looking ahead",
}


@dataclass(frozen=True, slots=True)
class UsChess:
    """What the US Chess rules leave to the director."""

    alternation_limit: int = 80
    equalization_limit: int = 200
    variations: tuple[str, ...] = ()  # of US_VARIATIONS


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    rounds: int | None = None  # None leaves the length open, so that no round is the final one
    rules: str = "club"
    first_color: Color | None = None  # None until it is drawn by lot
    tiebreaks: tuple[str, ...] | None = None  # None takes the rule set's default
    points: Points = field(default_factory=Points)
    keep_apart: tuple[KeepApart, ...] = ()
    acceleration: str = ""  # "baku", "added-score" or nothing; `virtual_points` replace it
    virtual_points: tuple[VirtualPoints, ...] = ()
    fixed: tuple[FixedBoard, ...] = ()
    look_ahead: bool = False
    variant: Variant | None = None  # what the rules file says, if `rules` names one
    seed: int = 0  # of the lots that the matching rule sets draw
    us_chess: UsChess = field(default_factory=UsChess)
    bye_rounds: tuple[int, ...] | None = None  # where a bye that scores may be requested; None is all
    max_byes: int | None = None  # how many such byes one player may request
    # What follows is told to the players, and has no effect on pairing.
    time_control: str = ""
    forfeit_minutes: int | None = None
    date: str = ""
    venue: str = ""
    round_times: tuple[str, ...] = ()
    bye_deadline: str = ""
    entry_fee: str = ""
    rated: str = ""
    membership: str = ""
    section_limits: tuple[tuple[str, str], ...] = ()  # as (section, who may enter it)
    currency: str = ""
    prizes: tuple[Prize, ...] = ()
    prize_fund: PrizeFund = _PLAIN_FUND
