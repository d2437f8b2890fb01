"""What the announcement and the entry form say. What the settings do not say is left out, never made up."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from swissopt.director.preparation.announcement import announced_sections, offers_byes, section_names
from swissopt.models.byes import BYE_KINDS
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, all_of, joined, msg, plural, sentences
from swissopt.models.players import fold
from swissopt.models.prizes import money
from swissopt.models.rounds import Color, PlayerOutcome
from swissopt.models.settings import Settings
from swissopt.models.teams.entrants import team_points
from swissopt.models.teams.settings import Score
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.reports.announced_prizes import prize_lines
from swissopt.reports.text import Text, decimals
from swissopt.systems.event.matches import has_teams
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
    bye_label: Message | None  # None where no round can be missed
    bye_rounds: Sequence[int]
    bye_terms: Message
    contact: str
    entry_deadline: str
    boards: int  # of a match, if teams enter, and else 0


def announcement_of(tournament: Tournament) -> Announcement:
    settings = tournament.settings
    sections = announced_sections(tournament)
    offering = [each for each in sections.values() if offers_byes(each)]
    excusing = [each for each in sections.values() if _allows_absence(each)]
    label = msg("I request a bye in round") if offering else msg("I will miss round")
    rounds = {
        number
        for each in offering or excusing
        for number in (each.bye_rounds if offering else None) or range(1, (each.rounds or 0) + 1)
    }
    return Announcement(
        settings.name or msg("Chess tournament"),
        _dates(settings),
        _facts(tournament),
        section_names(tournament),
        label if excusing else None,
        sorted(rounds),
        joined(_by_section(settings, sections, _requested_byes), " "),
        settings.contact,
        settings.entry_deadline,
        max(each.teams.boards if has_teams(each) else 0 for each in sections.values()),
    )


def _facts(tournament: Tournament) -> list[tuple[Message, list[Text]]]:
    s = tournament.settings
    limits = [f"{name}: {limit}" if limit else name for name, limit in s.section_limits]
    varied = partial(_by_section, s, announced_sections(tournament))
    facts: list[tuple[Message, Sequence[Text | None]]] = [
        (msg("Date"), varied(lambda each: [_dates(each)])),
        (msg("Venue"), [s.venue, None if fold(s.city) in fold(s.venue) else s.city]),
        (
            msg("System"),
            [*varied(lambda each: [_system(each)]), *varied(lambda each: [_scoring(each), *_matches(each)])],
        ),
        (msg("Sections"), limits + section_names(tournament)[len(limits) :]),
        (msg("Time control"), varied(lambda each: [_time_control(each.time_control)])),
        (msg("Round times"), varied(_times, "; ")),
        (msg("Tiebreaks"), varied(_tiebreaks, "; ")),
        (msg("Byes"), [*varied(_requested_byes), *varied(_odd_field)]),
        (msg("Late entries"), varied(_late_entries)),
        (msg("Forfeit time"), [_forfeit(s.forfeit_minutes)]),
        (msg("Entry fee"), [_fee(s)]),
        (msg("Entry deadline"), [s.entry_deadline]),
        (msg("Prizes"), prize_lines(s, _ranks_by_stage(s))),
        (msg("Rated"), varied(lambda each: [_RATED.get(each.rated, each.rated)])),
        (msg("Membership"), [_MEMBERSHIP.get(s.membership, s.membership)]),
        (msg("Contact"), [s.contact]),
    ]
    return [(heading, [line for line in lines if line]) for heading, lines in facts if any(lines)]


def _by_section(
    event: Settings,
    sections: Mapping[str, Settings],
    lines_of: Callable[[Settings], Iterable[Text | None]],
    separator: str = " ",
) -> list[Text]:
    """Return the event's lines, if any section follows them, and then a line for each set that differs."""
    shared, *each = ([line for line in lines_of(s) if line] for s in (event, *sections.values()))
    found = list(shared) if shared in each else []
    for place, lines in enumerate(each):
        if lines != shared and lines not in each[:place]:
            names = joined(name for name, other in zip(sections, each, strict=True) if other == lines)
            found.append(joined([names, joined(lines, separator) if lines else msg("Not offered.")], ": "))
    return found


def _dates(settings: Settings) -> str:
    return " – ".join(dict.fromkeys(filter(None, (settings.date, settings.end_date))))


def _times(settings: Settings) -> list[Message]:
    days_and_times = zip_longest(settings.round_dates[: settings.rounds], settings.round_times)
    starts = (", ".join(filter(None, each)) for each in days_and_times)
    return [msg("Round {round}: {time}", round=n, time=t) for n, t in enumerate(starts, 1) if t]


def _allows_absence(settings: Settings) -> bool:
    return Feature.ABSENCES in system_of(settings).supports


def _odd_field(settings: Settings) -> list[Message | None]:
    return [system_of(settings).odd_field(_worth(settings, PlayerOutcome.BYE))]


def _late_entries(settings: Settings) -> Iterator[Message]:
    kind, most = BYE_KINDS[settings.late_entry_bye], settings.max_late_entry_byes
    if kind is PlayerOutcome.ABSENT or most == 0 or Feature.SCORING_BYES not in system_of(settings).supports:
        return
    points = _worth(settings, kind)
    if most is None:
        yield msg("A late entry scores {points} for each missed round.", points=points)
    else:
        yield plural(
            "A late entry scores {points} for {count} missed round at most.",
            "A late entry scores {points} for each of up to {count} missed rounds.",
            most,
            points=points,
        )


def _ranks_by_stage(settings: Settings) -> bool:
    return Feature.BRACKET in system_of(settings).supports


def _figure(number: Fraction) -> str:
    return "½" if number == Fraction(1, 2) else decimals([number])[0]


def _worth(settings: Settings, kind: PlayerOutcome) -> Text:
    if not has_teams(settings):
        return _figure(settings.points.of(kind))
    matches, games = (_figure(team_points(settings, score).of(kind)) for score in Score)
    return msg("{matches} in match points and {games} in game points", matches=matches, games=games)


def _matches(settings: Settings) -> Iterator[Message]:
    if not has_teams(settings):
        return
    teams = settings.teams
    yield plural("A match has {count} board.", "A match has {count} boards.", teams.boards)
    whites = [board for board in range(1, teams.boards + 1) if teams.color_on(board) is Color.WHITE]
    yield plural(
        "The team that is named first has White on board {boards}.",
        "The team that is named first has White on boards {boards}.",
        len(whites),
        boards=all_of(whites),
    )
    win, draw, loss = map(_figure, (teams.win, teams.draw, teams.loss))
    yield msg(
        "In match points, a won match scores {win}, a drawn one {draw} and a lost one {loss}.",
        win=win,
        draw=draw,
        loss=loss,
    )
    by_matches = teams.primary is Score.MATCH_POINTS
    yield msg("Teams rank by match points.") if by_matches else msg("Teams rank by game points.")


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
    if not _allows_absence(settings):
        return
    if not offers_byes(settings):
        yield msg("No bye that scores may be requested.")
        return
    allowed, most = settings.bye_rounds, settings.max_byes
    points = _worth(settings, PlayerOutcome.HALF_BYE)
    limit = msg("The limit is {most} for each player.", most=most) if most else None
    if limit and has_teams(settings):
        limit = msg("The limit is {most} for each team.", most=most)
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
