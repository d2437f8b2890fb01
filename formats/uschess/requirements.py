"""What a US Chess rating report needs from the settings and the entry list, and what of it is missing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from swissopt.models.dates import end_date, start_date
from swissopt.models.errors import InputError
from swissopt.models.messages import Message, msg, sentences
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Settings
from swissopt.models.time_control import TimeControl, parse_time_control
from swissopt.models.tournament import Tournament

TIME_CONTROL_WIDTH = 40
_MOST_SECTIONS = 99  # a section's number has two digits
_LEAST_MINUTES = 5  # with the seconds of delay or increment (rule 5C)
_MEMBER_ID = "(?!0{8})[0-9]{8}"

# Each key with the form of its value, an example, and what to ask the director for.
_EVENT_KEYS = (
    ("name", ".+", "Autumn Open", msg("Give the event's name.")),
    ("city", ".+", "Springfield", msg("Give the city of the site.")),
    ("state", "[A-Za-z]{2}", "IL", msg("Give the state's two letters.")),
    ("zip_code", "[0-9]{5}(-[0-9]{4})?", "62701", msg("Give the ZIP code of the site.")),
    ("uscf_affiliate_id", "[Aa][0-9]{7}", "A1234567", msg("Give the affiliate's id: A and seven digits.")),
    ("uscf_td_id", _MEMBER_ID, "12345678", msg("Give the chief director's id of eight digits.")),
    ("uscf_assistant_td_id", f"({_MEMBER_ID})?", "12345678", msg("Give eight digits, or leave it out.")),
)


def is_us_chess_rated(settings: Settings) -> bool:
    """Whether an event or a section says that it is, or names an affiliate and is not said to be unrated."""
    is_named = re.search(r"\b(uscf|u\.?s\.?[ -]?chess)\b", fold(settings.rated))
    return bool(is_named or settings.uscf_affiliate_id) and not is_unrated(settings)


def is_unrated(settings: Settings) -> bool:
    """Whether the settings say so. To say nothing is not enough."""
    return bool(settings.rated) and not settings.is_rated


def missing_for_us_chess(tournament: Tournament) -> list[Message]:
    """Return what would keep the US Chess rated sections from being reported, if everybody played."""
    sections = [section for section in sections_of(tournament) if is_us_chess_rated(section.settings)]
    players = [player for section in sections for player in section.entrants]
    return report_faults(tournament.settings, sections, players) if sections else []


def report_faults(
    settings: Settings, sections: Sequence[Section], players: Iterable[Player]
) -> list[Message]:
    """Return every fault, each with its remedy. One that all the sections share is named once."""
    found = list(_event_faults(settings))
    if len(sections) > _MOST_SECTIONS:
        found.append(
            msg(
                "A report holds at most {limit} sections. Leave some out with `rated = false`.",
                limit=_MOST_SECTIONS,
            )
        )
    own = [[*_date_faults(s.settings), *_time_control_faults(s.settings)] for s in sections]
    shared = [fault for fault in own[0] if all(fault in faults for faults in own)]
    found += shared
    found += (s.about(f) for s, faults in zip(sections, own, strict=True) for f in faults if f not in shared)
    return [*found, *_id_faults(players)]


def time_control_text(control: TimeControl) -> str:
    """Return a time control as US Chess writes it, such as 40/90,SD/30;d5."""
    periods = [f"{moves}/{minutes}" for moves, minutes in control.periods]
    bonus = f"+{control.increment}" if control.increment else f"d{control.delay}"
    return ",".join([*periods, f"{'SD' if periods else 'G'}/{control.minutes};{bonus}"])


def _event_faults(settings: Settings) -> Iterator[Message]:
    for key, form, example, advice in _EVENT_KEYS:
        if not re.fullmatch(form, value := getattr(settings, key), re.DOTALL):
            yield _setting_fault(key, value, example, advice)


def _setting_fault(key: str, value: str, example: str, advice: Message) -> Message:
    fault = (
        msg("The setting `{key}` cannot be {value!r}.", key=key, value=value[:60])
        if value
        else msg("The setting `{key}` is missing.", key=key)
    )
    return sentences(fault, advice, msg("For example: `{line}`.", line=f'{key} = "{example}"'))


def _date_faults(settings: Settings) -> Iterator[Message]:
    first, last = start_date(settings), end_date(settings)
    if first is None:
        yield _setting_fault("date", settings.date, "2027-03-06", msg("Give the first day, year first."))
    if last is None:
        advice = msg("Give the last day, year first, even if it is the only one.")
        yield _setting_fault("end_date", settings.end_date, str(first or "2027-03-07"), advice)
    elif first and last < first:
        yield msg(
            "Play ends on {last}, before it starts on {first}. Correct `date` or `end_date`.",
            first=str(first),
            last=str(last),
        )


def _time_control_faults(settings: Settings) -> Iterator[Message]:
    written = settings.time_control
    if not written:
        yield _setting_fault(
            "time_control", "", "G/60 d5", msg("It decides which rating the games count for.")
        )
        return
    try:
        control = parse_time_control(written)
    except InputError as error:
        yield error.message
        return
    if control.player_minutes < _LEAST_MINUTES:
        advice = msg("US Chess rates no game of under {least} minutes.", least=_LEAST_MINUTES)
        yield _setting_fault("time_control", written, "G/3+2", advice)
    elif len(time_control_text(control)) > TIME_CONTROL_WIDTH:
        advice = msg("The report has no room for so many periods.")
        yield _setting_fault("time_control", written, "40/90 SD/30 d5", advice)


def _id_faults(players: Iterable[Player]) -> Iterator[Message]:
    holders: dict[str, Player] = {}
    for player in players:
        if not player.uscf_id:
            yield msg(
                "{name} (id {id}) has no US Chess id. Enter it in the entry list's column `uscf_id`.",
                name=player.name,
                id=player.id,
            )
        elif not re.fullmatch(_MEMBER_ID, player.uscf_id):
            yield msg(
                "{name} (id {id}) has {value!r}, which is no US Chess id. "
                "Enter the member's eight digits in the entry list's column `uscf_id`.",
                name=player.name,
                id=player.id,
                value=player.uscf_id[:60],
            )
        elif person(holder := holders.setdefault(player.uscf_id, player)) != person(player):
            yield sentences(
                shared_id(holder, player),
                msg(
                    "If one person has entered twice, name the second entry {name!r}.",
                    name=f"{holder.name} (2)",
                ),
            )


def person(player: Player) -> str:
    """Return the name without a closing remark such as "(2)", which tells one person's entries apart."""
    return re.sub(r" ?\([^()]*\)$", "", fold(player.name))


def shared_id(first: Player, second: Player) -> Message:
    return msg(
        "{first} (id {first_id}) and {second} (id {second_id}) have the same US Chess id, {value}. "
        "Correct one in the entry list's column `uscf_id`.",
        first=first.name,
        first_id=first.id,
        second=second.name,
        second_id=second.id,
        value=first.uscf_id,
    )
