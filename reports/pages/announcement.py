"""The announcement, as text and as a page with the entry form."""

from collections.abc import Iterator
from fractions import Fraction

from swissopt.director.preparation.announcement import offers_byes, section_names
from swissopt.models.errors import InputError
from swissopt.models.prizes import Prize, Sharing, Unrated, money
from swissopt.models.rounds import Outcome
from swissopt.models.settings import Settings
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.reports.text import counted, decimals, printable
from swissopt.scoring.codes import announced_codes, parse_tiebreaks
from swissopt.systems.registry import KNOCKOUT, rules_name, scheduled

_UNNAMED = "Chess tournament"
_SYSTEMS = {
    "club": "Swiss",
    "fide-dutch": "Swiss, by the FIDE Dutch rules",
    "us-chess": "Swiss, by the US Chess rules",
    "round-robin": "Round robin, by the Berger tables",
    "double-round-robin": "Double round robin, by the Berger tables",
    "knockout": "Knockout, with a seeded bracket",
}
_SHARING = {
    Sharing.EQUAL: "Players {tied} pool their cash prizes and share them equally.",
    Sharing.HORT: "Players {tied} share cash prizes by the Hort system.",
    Sharing.TIEBREAK: "Between players {tied}, cash prizes go by tiebreak.",
}
_UNRATED = {
    Unrated.ONLY: "unrated players only",
    Unrated.ALSO: "unrated players too",
    Unrated.NEVER: "rated players",
}


def announcement_text(tournament: Tournament) -> str:
    facts = _facts(tournament)
    width = max(len(heading) for heading, _ in facts) + 2
    rows = [
        f"{'' if place else heading:{width}}{line}"
        for heading, lines in facts
        for place, line in enumerate(lines)
    ]
    return "\n".join(map(printable, [tournament.settings.name or _UNNAMED, "", *rows]))


def announcement_page(tournament: Tournament) -> str:
    from swissopt.reports.pages.templating import render

    settings = tournament.settings
    offered = offers_byes(settings)
    return render(
        "announcement.html",
        name=settings.name or _UNNAMED,
        date=settings.date,
        facts=_facts(tournament),
        sections=section_names(tournament),
        bye_label="I request a bye in round" if offered else "I will miss round",
        bye_rounds=(settings.bye_rounds if offered else None) or range(1, (settings.rounds or 0) + 1),
        bye_terms=" ".join(_requested_byes(settings)),
    )


def _facts(tournament: Tournament) -> list[tuple[str, list[str]]]:
    """Each heading with its lines. What the settings do not say is left out, never made up."""
    s = tournament.settings
    bye = _figure(s.points.of(Outcome.BYE))
    limits = [f"{name}: {limit}" if limit else name for name, limit in s.section_limits]
    facts = {
        "Date": [s.date],
        "Venue": [s.venue],
        "System": [_system(s), _scoring(s)],
        "Sections": limits + section_names(tournament)[len(limits) :],
        "Time control": [_time_control(s.time_control)],
        "Round times": [f"Round {n}: {time}" for n, time in enumerate(s.round_times, start=1) if time],
        "Tiebreaks": _tiebreaks(s),
        "Byes": [*_requested_byes(s), _odd_field(s, bye)],
        "Forfeit time": [_forfeit(s.forfeit_minutes)],
        "Entry fee": [_fee(s)],
        "Prizes": [*(_prize(prize, s.currency) for prize in s.prizes), *_prize_terms(s)],
        "Rated": [{"yes": "Yes", "no": "No"}.get(s.rated, s.rated)],
        "Membership": [{"yes": "Required", "no": "Not required"}.get(s.membership, s.membership)],
    }
    return [(heading, list(filter(None, lines))) for heading, lines in facts.items() if any(lines)]


def _scoring(settings: Settings) -> str:
    if scheduled(settings.rules) == KNOCKOUT:
        return "Each match is one game, and its loser is out. Players rank by the stage that they reach."
    win, draw, loss = (_figure(settings.points.of(k)) for k in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS))
    return f"A win scores {win}, a draw {draw} and a loss {loss}."


def _tied(settings: Settings) -> str:
    return "who go out at the same stage" if scheduled(settings.rules) == KNOCKOUT else "with equal scores"


def _odd_field(settings: Settings, bye: str) -> str:
    if scheduled(settings.rules) == KNOCKOUT:
        return "Where the bracket is not full, the top seeds have a bye in round 1."
    if scheduled(settings.rules):
        return "In an odd field, one player is free in each round. That is no bye."
    return f"In an odd field, the player left without an opponent scores {bye}."


def _figure(number: Fraction) -> str:
    return "½" if number == Fraction(1, 2) else decimals([number])[0]


def _system(settings: Settings) -> str:
    rules = rules_name(settings)
    parts = [_SYSTEMS.get(rules, f"Paired by the {rules} rules")]
    if (settings.acceleration or settings.virtual_points) and not scheduled(rules):
        parts.append("accelerated")
    if settings.rounds:
        parts.append(counted(settings.rounds, "round"))
    return ", ".join(parts) + "."


def _time_control(text: str) -> str:
    try:
        return f"{text} ({parse_time_control(text).in_words})"
    except InputError:
        return text


def _tiebreaks(settings: Settings) -> list[str]:
    order = parse_tiebreaks(announced_codes(settings), settings.rules)
    lines = [f"{place}. {tiebreak.name}" for place, tiebreak in enumerate(order, start=1)]
    return lines or [f"None: players {_tied(settings)} share the place."]


def _requested_byes(settings: Settings) -> Iterator[str]:
    if not offers_byes(settings):
        yield "No bye that scores may be requested."
        return
    allowed, most = settings.bye_rounds, settings.max_byes
    if allowed or most:
        when = f"round{'s' * (len(allowed) > 1)} {', '.join(map(str, allowed))}" if allowed else "any round"
        limit = f", at most {most} for each player" if most else ""
        value = _figure(settings.points.of(Outcome.HALF_BYE))
        yield f"A bye worth {value} may be requested for {when}{limit}."
    if settings.bye_deadline:
        yield f"Deadline for requests: {settings.bye_deadline}"


def _forfeit(minutes: int | None) -> str:
    if minutes is None:
        return ""
    late = f"{counted(minutes, 'minute')} after the round starts" if minutes else "when the round starts"
    return f"A player who is not at the board {late} loses the game."


def _fee(settings: Settings) -> str:
    whole, _, cents = settings.entry_fee.partition(".")
    is_amount = (whole + cents).isascii() and (whole + cents).isdigit() and len(whole) < 10 and len(cents) < 3
    return money(Fraction(settings.entry_fee), settings.currency) if is_amount else settings.entry_fee


def _prize(prize: Prize, currency: str) -> str:
    low, high = prize.min_rating, prize.max_rating
    terms = [prize.section and f"section {prize.section}", prize.tag]
    if prize.has_rating_bound:
        terms.append(
            f"rated {low} or more" if high is None else f"rated {f'{low} ' if low else 'up '}to {high}"
        )
    if prize.unrated:
        terms.append(_UNRATED[prize.unrated])
    terms += ["guaranteed" * prize.guaranteed, "on top of any other prize" * prize.special]
    who = ", ".join(filter(None, terms))
    what = " and ".join(
        filter(None, [money(prize.amount, currency) * bool(prize.amount), "a trophy" * prize.trophy])
    )
    return prize.name + (f" ({who})" if who else "") + (f": {what}" if what else "")


def _prize_terms(settings: Settings) -> Iterator[str]:
    fund, total = settings.prize_fund, sum((prize.amount for prize in settings.prizes), Fraction(0))
    if total:
        from swissopt.scoring.prizes import part_paid  # loads pandas

        least = part_paid(fund, total, entries=0)
        if least == 1:
            yield "The prizes are guaranteed."
        else:
            floor = f", but to no less than {_figure(100 * least)}%" if least else ""
            yield f"The prizes are based on {fund.based_on} entries."
            yield f"With fewer they shrink in proportion{floor}."
        yield f"One cash prize for each player. {_SHARING[fund.sharing].format(tied=_tied(settings))}"
        if fund.unrated_limit is not None:
            yield f"The prize limit for unrated players is {money(fund.unrated_limit, settings.currency)}."
    if any(prize.trophy for prize in settings.prizes):
        yield "Trophies go by tiebreak."
