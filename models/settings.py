"""What a tournament announces in advance: the contents of `tournament.toml`.

A new setting is one field here. `keys.py` says how to declare it.
"""

from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from swissopt.models.keys import Key, Kind, Whole, keys_of, toml_key
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import msg
from swissopt.models.players import fold
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.rulings import Adjustment, Playoff
from swissopt.models.school_teams import SchoolTeams
from swissopt.models.teams.handed_in import HandedIn
from swissopt.models.teams.settings import TeamSettings
from swissopt.models.variant import Variant

# These are defaults that records can recognize, and so leave out.
_PLAIN_FUND, _USUAL_TEAMS = PrizeFund(), TeamSettings()

_RATING_POINTS = Whole(0, 9999, msg("Write a whole number of rating points, such as 200."))
_SEED = Whole(0, 10**19 - 1, msg("Write a whole number, such as 2026."))
_BOARD = Whole(1, 9000, msg("Write a board number from 1 to 9000, such as 41."))
_MINUTES = Whole(0, 9999, msg("Write a whole number of minutes, such as 30."))

_NOT_RATED = ("", "no", "false", "unrated", "not rated", "οχι")

R = TypeVar("R", "Settings", "SectionSettings")

RoundNumber = Annotated[int, Key(Kind.ROUND)]
PlayerIds = Annotated[tuple[str, ...], Key(Kind.PLAYERS)]
Notice = Annotated[str, Key(Kind.NOTICE, recorded=False)]
Notices = Annotated[tuple[str, ...], Key(Kind.NOTICES, recorded=False)]
NoticeOrFlag = Annotated[str, Key(Kind.NOTICE_OR_FLAG, recorded=False)]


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

    def of(self, outcome: PlayerOutcome) -> Fraction:
        """The points that an outcome earns. An unfinished game has earned none."""
        if outcome is PlayerOutcome.PENDING:
            return Fraction(0)
        value: Fraction | None = getattr(self, outcome.name.lower())
        if value is not None:
            return value
        return self.draw if outcome is PlayerOutcome.HALF_BYE else self.win


@dataclass(frozen=True, slots=True)
class KeepApart:
    """Players who should not meet: those listed, or those who share a value in a column."""

    players: PlayerIds = ()
    column: Annotated[str, Key(Kind.COLUMN)] = ""
    strict: bool = True
    first_round: RoundNumber = 1
    last_round: Annotated[int | None, Key(Kind.ROUND)] = None
    teams: Annotated[tuple[str, ...], Key(Kind.TEAMS)] = ()  # in a team event, by name

    def holds_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and (
            self.last_round is None or round_number <= self.last_round
        )


@dataclass(frozen=True, slots=True)
class VirtualPoints:
    """Points added to these players' scores for pairing these rounds, and for nothing else."""

    players: PlayerIds
    points: Fraction
    first_round: Annotated[int, Key(Kind.ROUND, fallback=1)]
    last_round: RoundNumber


@dataclass(frozen=True, slots=True)
class FixedBoard:
    """A board that the director sets by hand. With no `black`, `white` gets the allocated bye."""

    round: RoundNumber
    white: Annotated[str, Key(Kind.PLAYER)]
    black: Annotated[str | None, Key(Kind.OPTIONAL_PLAYER)] = None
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

    alternation_limit: Annotated[int, Key(_RATING_POINTS)] = 80
    equalization_limit: Annotated[int, Key(_RATING_POINTS)] = 200
    variations: Annotated[tuple[str, ...], Key(Kind.VARIATIONS)] = ()  # of US_VARIATIONS


@dataclass(frozen=True, slots=True)
class SectionSettings:
    """What one section has of its own. A value left as None is the event's.

    A table, such as `points`, is held whole: the keys that the section left out have the event's values.
    """

    name: Annotated[str, Key(Kind.DERIVED)]
    rules: Annotated[str | None, Key(Kind.RULES)] = None
    variant: Annotated[Variant | None, Key(Kind.DERIVED)] = None
    rounds: Annotated[int | None, Key(Kind.ROUND_COUNT)] = None
    tiebreaks: tuple[str, ...] | None = None
    points: Points | None = None
    acceleration: Annotated[str | None, Key(Kind.ACCELERATION)] = None
    look_ahead: bool | None = None
    us_chess: UsChess | None = None
    teams: TeamSettings | None = None
    bye_rounds: Annotated[tuple[int, ...] | None, Key(Kind.ROUNDS)] = None
    max_byes: Annotated[int | None, Key(Whole(0, MAX_ROUNDS))] = None
    late_entry_bye: Annotated[str | None, Key(Kind.BYE, recorded=False)] = None
    max_late_entry_byes: Annotated[int | None, Key(Whole(0, MAX_ROUNDS), recorded=False)] = None
    drop_under_half: bool | None = None
    first_board: Annotated[int | None, Key(_BOARD)] = None
    time_control: Annotated[str | None, Key(Kind.NOTICE, recorded=False)] = None
    round_times: Annotated[tuple[str, ...] | None, Key(Kind.NOTICES, recorded=False)] = None
    time_control_code: Annotated[str | None, Key(Kind.NOTICE, recorded=False)] = None
    date: Annotated[str | None, Key(Kind.NOTICE, recorded=False)] = None
    end_date: Annotated[str | None, Key(Kind.NOTICE, recorded=False)] = None
    round_dates: Annotated[tuple[str, ...] | None, Key(Kind.NOTICES, recorded=False)] = None
    rated: Annotated[str | None, Key(Kind.NOTICE_OR_FLAG, recorded=False)] = None
    arbiter: Annotated[str | None, Key(Kind.NOTICE, recorded=False)] = None
    deputy_arbiters: Annotated[tuple[str, ...] | None, Key(Kind.NOTICES, recorded=False)] = None
    # The section's own entries, which its prizes are based on. It replaces that of the prize fund.
    based_on: Annotated[int | None, Key(keys_of(PrizeFund)["based_on"].key.kind, recorded=False)] = None
    prize_fund: Annotated[PrizeFund | None, Key(recorded=False)] = None

    def overlaid(self, other: "SectionSettings") -> "SectionSettings":
        """Return these settings with each value that `other` gives in place of their own."""
        values = {each.name: getattr(other, each.name) for each in fields(other)}
        return replace(self, **{name: value for name, value in values.items() if value is not None})


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    # None leaves the length open, so that no round is the final one.
    rounds: Annotated[int | None, Key(Kind.ROUND_COUNT)] = None
    rules: Annotated[str, Key(Kind.RULES)] = "club"
    first_color: Color | None = None  # None until it is drawn by lot
    tiebreaks: tuple[str, ...] | None = None  # None takes the rule set's default
    points: Points = field(default_factory=Points)
    keep_apart: tuple[KeepApart, ...] = ()
    acceleration: Annotated[str, Key(Kind.ACCELERATION)] = ""  # `virtual_points` replace it
    virtual_points: tuple[VirtualPoints, ...] = ()
    # The last player of each section's accelerated group. Pairing round 1 writes it down (C.04.7, 1.3).
    last_of_group_a: Annotated[tuple[str, ...], Key(Kind.FORMER_PLAYERS)] = ()
    fixed: tuple[FixedBoard, ...] = ()
    look_ahead: bool = False
    variant: Annotated[Variant | None, Key(Kind.DERIVED)] = None  # what the file that `rules` names says
    seed: Annotated[int, Key(_SEED)] = 0  # of the lots that the matching rule sets draw
    us_chess: UsChess = field(default_factory=UsChess)
    teams: TeamSettings = _USUAL_TEAMS  # read only by the team systems
    line_ups: Annotated[tuple[HandedIn, ...], Key(name="lineup", recorded=False)] = ()
    # The rounds in which a bye that scores may be requested (None is all), and how many one player may have.
    bye_rounds: Annotated[tuple[int, ...] | None, Key(Kind.ROUNDS)] = None
    max_byes: Annotated[int | None, Key(Whole(0, MAX_ROUNDS))] = None
    # What a late entry gets for the rounds that they missed, and for how many of them (None is all).
    late_entry_bye: Annotated[str, Key(Kind.BYE, recorded=False)] = "zero"
    max_late_entry_byes: Annotated[int | None, Key(Whole(0, MAX_ROUNDS), recorded=False)] = None
    adjustments: Annotated[tuple[Adjustment, ...], Key(name="adjustment")] = ()
    playoffs: Annotated[tuple[Playoff, ...], Key(name="playoff", recorded=False)] = ()
    # In a round robin, the standings leave out the games of a player who left before half of them.
    drop_under_half: bool = False
    school_teams: Annotated[SchoolTeams | None, Key(recorded=False)] = None
    first_board: Annotated[int | None, Key(_BOARD)] = None
    sections: Annotated[tuple[SectionSettings, ...], Key(Kind.DERIVED)] = ()
    # What follows is told to the players, and has no effect on pairing.
    time_control: Notice = ""
    forfeit_minutes: Annotated[int | None, Key(_MINUTES, recorded=False)] = None
    date: Notice = ""
    venue: Notice = ""
    round_times: Notices = ()
    bye_deadline: Notice = ""
    entry_deadline: Notice = ""
    entry_fee: Notice = ""
    rated: NoticeOrFlag = ""
    membership: NoticeOrFlag = ""
    contact: Notice = ""  # how players reach the organizer, which no rating report includes
    # What follows is for rating reports. `dates.py` reads the days from it and from `date`.
    city: Notice = ""
    federation: Notice = ""
    end_date: Notice = ""
    round_dates: Notices = ()
    arbiter: Notice = ""
    deputy_arbiters: Notices = ()
    time_control_code: Notice = ""  # as in a TRF, such as "5400+30", if `time_control` is not that plain
    state: Notice = ""
    zip_code: Notice = ""
    uscf_affiliate_id: Notice = ""
    uscf_td_id: Notice = ""
    uscf_assistant_td_id: Notice = ""
    # The entry list's columns that sheets and exports show. None shows club and federation on the cards only.
    show_columns: Annotated[tuple[str, ...] | None, Key(Kind.SHOWN_COLUMNS, recorded=False)] = None
    # Each is a section, and who may enter it. The rest of the table [sections] is in `sections`.
    section_limits: Annotated[
        tuple[tuple[str, str], ...], Key(Kind.SECTIONS, "sections", recorded=False)
    ] = ()
    currency: Annotated[str, Key(recorded=False)] = ""
    prizes: Annotated[tuple[Prize, ...], Key(name="prize", recorded=False)] = ()
    prize_fund: Annotated[PrizeFund, Key(recorded=False)] = _PLAIN_FUND
    language: Annotated[str, Key(Kind.LANGUAGE, recorded=False)] = "en"

    @property
    def is_rated(self) -> bool:
        return fold(self.rated) not in _NOT_RATED

    def own_of(self, section: str) -> SectionSettings:
        """Return what a section has of its own, which may be nothing."""
        found = (own for own in self.sections if fold(own.name) == fold(section))
        return next(found, SectionSettings(section))

    def of_section(self, section: str) -> "Settings":
        """Return the settings under which a section runs."""
        if not self.sections:
            return self
        own = self.own_of(section)
        values = {name: getattr(own, name) for name in _SECTION_FIELDS}
        given = {name: value for name, value in values.items() if value is not None}
        if own.time_control is not None:
            given["time_control_code"] = own.time_control_code or ""
        if own.based_on is not None:
            given["prize_fund"] = replace(own.prize_fund or self.prize_fund, based_on=own.based_on)
        return replace(replace(self, variant=None) if own.rules else self, **given)

    def with_own(self, own: SectionSettings) -> "Settings":
        """Return the settings with these in place of the section's earlier ones."""
        old = self.own_of(own.name)
        if old not in self.sections:
            return replace(self, sections=(*self.sections, own))
        return replace(self, sections=tuple(own if each is old else each for each in self.sections))

    def as_recorded(self) -> "Settings":
        """Return the settings that a round's record keeps, with the others at their defaults."""
        return replace(_recorded(self), sections=tuple(map(_recorded, self.sections)))


def section_heading(name: str) -> str:
    """Return the heading of a section's table, without its brackets."""
    return f"sections.{toml_key(name)}"


def _recorded(record: R) -> R:
    kind: type = type(record)
    left_out: dict[str, Any] = {
        each.field: each.default for each in keys_of(kind).values() if not each.key.recorded
    }
    return replace(record, **left_out)


_SECTION_FIELDS = {f.name for f in fields(SectionSettings)} & {f.name for f in fields(Settings)} - {"name"}
