"""Read a TRF of any dialect into a tournament."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from swissopt.formats.text import Encoding, read_text
from swissopt.formats.trf.adjustments import read_adjustments
from swissopt.formats.trf.comments import with_comments
from swissopt.formats.trf.directives import enter_byes, read_bans, read_virtual_points
from swissopt.formats.trf.entries import Entry, read_entries, seeded_players
from swissopt.formats.trf.header import numbers_by_line, read_header
from swissopt.formats.trf.results import Scoresheet, count_rounds, infer_first_color, was_paired
from swissopt.formats.trf.scoring import read_points, unknown_value
from swissopt.formats.trf.source import Source
from swissopt.formats.trf.teams.reader import read_team_event
from swissopt.formats.trf.teams.settings import team_signs
from swissopt.models.acceleration import last_of_top_half, virtual_points, with_last_of_group_a
from swissopt.models.bulk import uncollected
from swissopt.models.errors import InputError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Argument, Warn, msg, plural, warning
from swissopt.models.players import Player
from swissopt.models.settings import Settings, VirtualPoints
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.protocol import System


def read_trf(path: Path, warn: Warn, encoding: Encoding = ..., *, any_system: bool = False) -> Tournament:
    """Read a TRF file, as `parse_trf` does. Unlike an engine, it also reads swissopt's own comments."""
    return read_trf_text(read_text(path, warn, encoding), str(path), warn, any_system=any_system)


def read_trf_text(text: str, name: str, warn: Warn, *, any_system: bool = False) -> Tournament:
    """Do what `read_trf` does, for the text of a file that messages call `name`."""
    tournament = parse_trf(text, name, warn, any_system=any_system)
    if "###" in text:
        tournament = with_comments(Source(text, name, warn), tournament, keep_rules=any_system)
    is_waiting = any(round_.postponed_games for round_ in tournament.rounds)
    if is_waiting and (value := read_unknown_value(text, name)) != tournament.settings.points.draw:
        warn(
            warning(
                "{file} values an unknown result at {points:g}, "
                "but swissopt pairs a postponed game as a draw.",
                file=name,
                points=float(value),
            )
        )
    return tournament


@uncollected()
def parse_trf(text: str, name: str, warn: Warn, *, any_system: bool = False) -> Tournament:
    """Return the tournament in a TRF's text; `name` stands for the file in messages.

    A player's id is the starting rank. A file paired by a system that swissopt lacks is refused,
    unless `any_system` is set because the caller will choose the rules.
    """
    source = Source(text, name, warn)
    settings = read_header(source, any_system)
    by_rank = read_entries(source)
    entries = list(by_rank.values()) if numbers_by_line(source) else [by_rank[n] for n in sorted(by_rank)]
    _warn_of_missing_players(source, entries)
    if team_signs(source):
        return read_team_event(source, settings, by_rank, entries)
    done = count_rounds(source, entries, settings.rounds)
    for entry in entries:
        entry.pad(done)
    enter_byes(source, by_rank, done + 1)
    settings = replace(
        settings,
        first_color=settings.first_color or infer_first_color(entries, done),
        keep_apart=read_bans(source, by_rank),
        virtual_points=read_virtual_points(source, by_rank),
        adjustments=tuple(read_adjustments(source, by_rank)),
    )
    unknown = unknown_value(source, settings.points)
    sheet = Scoresheet(source, entries, settings, _acceleration(source, settings, entries, done), unknown)
    rounds = tuple(sheet.read_round(number, number == done) for number in range(1, done + 1))
    sheet.check_points(rounds)
    byes = [sheet.requested_byes(entry, done, settings.rounds or MAX_ROUNDS) for entry in entries]
    return Tournament(settings, seeded_players(entries, byes=byes), rounds)


def check_rules_fit(read: Settings, chosen: System, name: str) -> None:
    """Refuse rules for players with a file of teams, and the reverse. `read` are the file's own settings."""
    if has_teams(read) == (Feature.TEAMS in chosen.supports):
        return
    names = {"file": name, "rules": chosen.name, "argument": Argument("rules", read.rules)}
    if has_teams(read):
        raise InputError(msg("{file} is a team event, but {rules} pairs players. Use {argument}.", **names))
    raise InputError(
        msg(
            "{file} is an individual event, but {rules} pairs teams. Use {argument}, "
            'or list the teams in records 310 or 013 and add the line "192 FIDE_TEAM".',
            **names,
        )
    )


def read_unknown_value(text: str, name: str) -> Fraction:
    """Return what each player of a game with an unknown result has for it, by the file."""
    source = Source(text, name, lambda message: None)
    return unknown_value(source, read_points(source))


def read_colorless(text: str, name: str) -> set[tuple[int, str]]:
    """Return (round, id) wherever a line names an opponent but no color, as old files do for forfeits."""
    source = Source(text, name, lambda message: None)
    return {
        (number, entry.id)
        for entry in read_entries(source).values()
        for number, (opponent, color) in enumerate(zip(entry.opponents, entry.colors, strict=True), start=1)
        if opponent and color not in "WB"
    }


def _warn_of_missing_players(source: Source, entries: Sequence[Entry]) -> None:
    last = max(entries, key=lambda entry: entry.rank)
    if last.rank != len(entries) and not numbers_by_line(source):
        message = plural(
            "the starting ranks run to {last}, but there is {count} player. "
            "The pairing numbers close the gaps.",
            "the starting ranks run to {last}, but there are {count} players. "
            "The pairing numbers close the gaps.",
            len(entries),
            last=last.rank,
        )
        source.warn(last.record, message)
    for record in source.records("062"):
        stated = record.value.partition(" ")[0].lstrip("0")
        if stated.isdecimal() and stated != str(len(entries)):
            source.warn(
                record,
                plural(
                    "record 062 counts {stated} players, but {count} is listed.",
                    "record 062 counts {stated} players, but {count} are listed.",
                    len(entries),
                    stated=stated[:9],
                ),
            )


def _acceleration(
    source: Source, settings: Settings, entries: Sequence[Entry], done: int
) -> tuple[VirtualPoints, ...]:
    if not settings.acceleration:
        return settings.virtual_points
    record = (source.records("192") or source.records("092"))[0]
    if settings.rounds is None:
        raise source.error(
            record, msg('Baku acceleration needs the number of rounds. Add a line such as "142 9".')
        )
    field = tuple(Player(entry.id, entry.name, seed=seed) for seed, entry in enumerate(entries, start=1))
    event = Tournament(settings, field)
    starters = {entry.id for entry in entries if done and was_paired(entry, 0)}
    try:
        return virtual_points(with_last_of_group_a(event, last_of_top_half(event, starters)))
    except InputError as error:
        raise source.error(record, error.message) from error
