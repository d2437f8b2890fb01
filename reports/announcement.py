"""What the announcement and the entry form say. What the settings do not say is left out, never made up."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from swissopt.director.preparation.announcement import offers_byes, section_names
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, joined, msg, plural, sentences
from swissopt.models.prizes import money
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.settings import Settings
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.reports.announced_prizes import prize_lines
from swissopt.reports.text import Text, decimals
from swissopt.systems.event.tiebreaks import tiebreaks_of
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system, system_of, title_of

_RATED: dict[str, Text] = {"yes": msg("Yes"), "no": msg("No")}
_MEMBERSHIP: dict[str, Text] = {"yes": msg("Required"), "no": msg("Not required")}


class Announcement(NamedTuple):
    name: Text
    date: str
    facts: list[tuple[Message, list[Text]]]  # each heading with its lines
    # What follows is for the entry form.
    sections: list[str]
    bye_label: Message
    bye_rounds: Sequence[int]
    bye_terms: Message


def announcement_of(tournament: Tournament) -> Announcement:
    settings = tournament.settings
    offered = offers_byes(settings)
    return Announcement(
        settings.name or msg("Chess tournament"),
        settings.date,
        _facts(tournament),
        section_names(tournament),
        msg("I request a bye in round") if offered else msg("I will miss round"),
        (settings.bye_rounds if offered else None) or range(1, (settings.rounds or 0) + 1),
        sentences(*_requested_byes(settings)),
    )


def _facts(tournament: Tournament) -> list[tuple[Message, list[Text]]]:
    s = tournament.settings
    limits = [f"{name}: {limit}" if limit else name for name, limit in s.section_limits]
    times = [msg("Round {round}: {time}", round=n, time=t) for n, t in enumerate(s.round_times, 1) if t]
    odd_field = system_of(s).odd_field(_figure(s.points.of(PlayerOutcome.BYE)))
    facts: list[tuple[Message, Sequence[Text | None]]] = [
        (msg("Date"), [s.date]),
        (msg("Venue"), [s.venue]),
        (msg("System"), [_system(s), _scoring(s)]),
        (msg("Sections"), limits + section_names(tournament)[len(limits) :]),
        (msg("Time control"), [_time_control(s.time_control)]),
        (msg("Round times"), times),
        (msg("Tiebreaks"), _tiebreaks(s)),
        (msg("Byes"), [*_requested_byes(s), odd_field]),
        (msg("Forfeit time"), [_forfeit(s.forfeit_minutes)]),
        (msg("Entry fee"), [_fee(s)]),
        (msg("Prizes"), prize_lines(s, _ranks_by_stage(s))),
        (msg("Rated"), [_RATED.get(s.rated, s.rated)]),
        (msg("Membership"), [_MEMBERSHIP.get(s.membership, s.membership)]),
    ]
    return [(heading, [line for line in lines if line]) for heading, lines in facts if any(lines)]


def _ranks_by_stage(settings: Settings) -> bool:
    return Feature.BRACKET in system_of(settings).supports


def _figure(number: Fraction) -> str:
    return "½" if number == Fraction(1, 2) else decimals([number])[0]


def _system(settings: Settings) -> Message:
    system = pairing_system(settings)
    is_accelerated = settings.acceleration or settings.virtual_points
    facts = [
        title_of(settings),
        msg("accelerated") if is_accelerated and Feature.ACCELERATION in system.supports else None,
        plural("{count} round", "{count} rounds", settings.rounds) if settings.rounds else None,
    ]
    return joined([joined(facts), "."], "")


def _scoring(settings: Settings) -> Message:
    if _ranks_by_stage(settings):
        return msg("Each match is one game, and its loser is out. Players rank by the stage that they reach.")
    win, draw, loss = (
        _figure(settings.points.of(k)) for k in (PlayerOutcome.WIN, PlayerOutcome.DRAW, PlayerOutcome.LOSS)
    )
    return msg("A win scores {win}, a draw {draw} and a loss {loss}.", win=win, draw=draw, loss=loss)


def _time_control(text: str) -> Text:
    try:
        return msg("{control} ({in_words})", control=text, in_words=parse_time_control(text).in_words)
    except InputError:
        return text


def _tiebreaks(settings: Settings) -> list[Message]:
    if order := tiebreaks_of(settings):
        return [joined([place, tiebreak.name], ". ") for place, tiebreak in enumerate(order, start=1)]
    if _ranks_by_stage(settings):
        return [msg("None: players who go out at the same stage share the place.")]
    return [msg("None: players with equal scores share the place.")]


def _requested_byes(settings: Settings) -> Iterator[Message]:
    if not offers_byes(settings):
        yield msg("No bye that scores may be requested.")
        return
    allowed, most = settings.bye_rounds, settings.max_byes
    points = _figure(settings.points.of(PlayerOutcome.HALF_BYE))
    limit = msg("The limit is {most} for each player.", most=most) if most else None
    if allowed:
        offer = plural(
            "A bye worth {points} may be requested for round {rounds}.",
            "A bye worth {points} may be requested for rounds {rounds}.",
            len(allowed),
            points=points,
            rounds=joined(allowed),
        )
        yield sentences(offer, limit)
    elif limit:
        yield sentences(msg("A bye worth {points} may be requested for any round.", points=points), limit)
    if settings.bye_deadline:
        yield msg("Deadline for requests: {deadline}", deadline=settings.bye_deadline)


def _forfeit(minutes: int | None) -> Message | None:
    if minutes is None:
        return None
    if not minutes:
        return msg("A player who is not at the board when the round starts loses the game.")
    return plural(
        "A player who is not at the board {count} minute after the round starts loses the game.",
        "A player who is not at the board {count} minutes after the round starts loses the game.",
        minutes,
    )


def _fee(settings: Settings) -> str:
    whole, _, cents = settings.entry_fee.partition(".")
    is_amount = (whole + cents).isascii() and (whole + cents).isdigit() and len(whole) < 10 and len(cents) < 3
    return money(Fraction(settings.entry_fee), settings.currency) if is_amount else settings.entry_fee
