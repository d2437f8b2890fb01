"""What must be published before round 1, and whether it has changed since."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from swissopt.formats.folder import transaction as storage
from swissopt.formats.folder.records import Records
from swissopt.formats.folder.store import Folder
from swissopt.formats.roster import Roster
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.text import Warn, read_text
from swissopt.models.errors import InputError
from swissopt.models.players import Player, fold
from swissopt.models.rounds import Outcome
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
from swissopt.models.time_control import parse_time_control
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import announced_codes, is_known, parse_tiebreaks
from swissopt.systems.registry import scheduled

_NOT_RATED = ("", "no", "false", "unrated", "not rated", "οχι")
_BYES = {Outcome.BYE: "allocated bye", Outcome.HALF_BYE: "half-point bye"}


class _ExpectedRoster(Roster):
    """Before the entries open, a rule may name anybody."""

    def find(self, text: str) -> Player:
        return self.by_id.setdefault(text, Player(text, text))


def holds_tournament(folder: Folder) -> bool:
    return folder.settings_path.exists() or _has_entries(folder)


def load_announced(folder: Folder, warn: Warn) -> Tournament:
    """Read a folder that need not have an entry list yet."""
    if _has_entries(folder):
        return folder.load()
    file = folder.settings_path
    if not file.exists():
        raise InputError(f"{folder.path} has no {file.name}. Name the right folder, or write that file.")
    return Tournament(parse_settings(read_text(file, warn), str(file), _ExpectedRoster(()), ()), ())


def _has_entries(folder: Folder) -> bool:
    return folder.players_path.exists() or storage.is_interrupted(folder.path)


def require_page_name(path: Path, example: str = "announcement.html") -> None:
    """Refuse a name that no browser would open, or that belongs to the tournament's own files."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path} is not named like a web page. Choose a name such as {example}.")


def tiebreak_order(settings: Settings) -> tuple[str, ...]:
    """The codes in force, in one spelling. An unknown code is left for the standings to refuse."""
    codes = announced_codes(settings)
    if not all(map(is_known, codes)):
        return codes
    return tuple(replace(tiebreak, turn=1).code for tiebreak in parse_tiebreaks(codes))


def changes_since_round_one(folder: Folder, tournament: Tournament) -> list[str]:
    """Return a warning for the tiebreak order, and each bye's value, if round 1 was paired under another."""
    record = Records(folder.path).get(1) if tournament.rounds else None
    if record is None:
        return []
    then, now = record.settings, tournament.settings
    changes = []
    if (was := tiebreak_order(then)) != (order := tiebreak_order(now)):
        changes.append(
            f"The tiebreak order was {', '.join(was) or 'empty'} when round 1 was paired, and is now "
            f"{', '.join(order) or 'empty'}. It must be settled before round 1: put back "
            f"{_tiebreaks_line(then)} in {folder.settings_path}, or tell the players."
        )
    for kind, name in _BYES.items():
        if (before := then.points.of(kind)) != (after := now.points.of(kind)):
            changes.append(
                f"The {name} was worth {before} when round 1 was paired, and is now worth {after}, in "
                f"earlier rounds too. It must be settled before round 1: put back the value of "
                f"`{kind.name.lower()}` under [points] in {folder.settings_path}, or tell the players."
            )
    return changes


def omissions(tournament: Tournament) -> list[str]:
    """Return a warning for each item that should be published, and that the settings lack or get wrong."""
    settings = tournament.settings
    warnings = [
        f"The announcement does not give {item}. In tournament.toml, add something like {line}."
        for item, line in _missing(tournament)
    ]
    if settings.time_control:
        try:
            parse_time_control(settings.time_control)
        except InputError as error:
            warnings.append(f"{error} It is printed as you wrote it in `time_control`.")
    if settings.rounds and settings.round_times and len(settings.round_times) != settings.rounds:
        warnings.append(
            f"`rounds` is {settings.rounds}, but `round_times` lists {len(settings.round_times)}. "
            "Give a time for each round."
        )
    if late := [n for n in settings.bye_rounds or () if settings.rounds and n > settings.rounds]:
        warnings.append(f"`bye_rounds` has round {late[0]}, but the last is {settings.rounds}. Remove it.")
    if len(section_names(tournament)) > 1:
        warnings += [
            f"The prize {prize.name!r} names no section, so nobody could win it. Give it a `section`."
            for prize in settings.prizes
            if prize.is_place and not (prize.section or prize.special)
        ]
    return warnings


def offers_byes(settings: Settings) -> bool:
    if scheduled(settings.rules):
        return False
    return settings.bye_rounds != () and settings.max_byes != 0


def section_names(tournament: Tournament) -> list[str]:
    """The announced sections, and then any others that the entry list has."""
    names = [name for name, _ in tournament.settings.section_limits]
    announced = {"", *map(fold, names)}
    return names + [
        section.name for section in sections_of(tournament) if fold(section.name) not in announced
    ]


def _tiebreaks_line(settings: Settings) -> str:
    codes = ", ".join(f'"{code}"' for code in tiebreak_order(settings))
    return f"`tiebreaks = [{codes}]`"


def _missing(tournament: Tournament) -> Iterator[tuple[str, str]]:
    """Each item, and a line that would supply it."""
    s = tournament.settings
    has_bye_policy = s.bye_rounds is not None or s.max_byes is not None or scheduled(s.rules)
    has_order = s.tiebreaks is not None or not tiebreak_order(s)  # a knockout needs none
    items = (
        (s.date, "the date", '`date = "14 March"`'),
        (s.venue, "the venue", '`venue = "Town hall"`'),
        (s.rounds, "the number of rounds", "`rounds = 5`"),
        (s.time_control, "the time control", '`time_control = "G/25 d5"`'),
        (s.round_times, "the times of the rounds", '`round_times = ["19:00", "20:05"]`'),
        (has_order, "a tiebreak order of your own, only the default", _tiebreaks_line(s)),
        (has_bye_policy, "the bye policy", "`bye_rounds = [1, 2]`, or `max_byes = 0` for none"),
        (s.bye_deadline or not offers_byes(s), "the deadline for byes", '`bye_deadline = "before round 1"`'),
        (s.forfeit_minutes is not None, "the forfeit time", "`forfeit_minutes = 15`"),
        (s.entry_fee, "the entry fee", '`entry_fee = "10, juniors 5"`'),
        (s.prizes, "the prizes, if there are any", "a `[[prize]]` table for each"),
        (s.rated, "whether the event is rated", "`rated = true` or `rated = false`"),
        (
            s.membership or fold(s.rated) in _NOT_RATED,
            "the membership that players need",
            '`membership = "Club members only"`',
        ),
    )
    yield from ((item, line) for given, item, line in items if not given)
    if len(names := section_names(tournament)) > 1:
        for name in names[len(s.section_limits) :]:
            line = f'{json.dumps(name, ensure_ascii=False)} = "who may enter"'
            yield f"who may enter section {name}", f"`{line}` below the heading [sections]"
