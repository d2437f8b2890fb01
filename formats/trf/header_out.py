"""Write the records that describe the tournament as a whole."""

from collections.abc import Iterator, Sequence

from swissopt.formats.trf.description import description_records, round_dates_record
from swissopt.formats.trf.romanize import romanize
from swissopt.formats.trf.source import printable
from swissopt.formats.trf.teams.settings import with_options
from swissopt.models.rounds import Color
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.registry import find_system, system_of


def system_code(settings: Settings) -> str:
    """A rules file has no code, even if it builds on a system that has one."""
    if has_teams(settings):  # the base's code, without which no reader would know the scores and colors
        return with_options(system_of(settings).trf_code, settings.teams)
    system = find_system(settings.rules)
    return system.trf_code if system else ""


def spelled(text: str, keep_unicode: bool) -> str:
    return printable(text if keep_unicode else romanize(printable(text)))


def header_records(tournament: Tournament, old: bool, keep_unicode: bool, teams: int = 0) -> list[str]:
    """Return the records in the order of their codes."""
    described = [("012", tournament.settings.name), *description_records(tournament, old)]
    lines = [
        *(f"{code} {spelled(text, keep_unicode)}" for code, text in described),
        *round_dates_record(tournament),
        f"062 {len(tournament.players)}",
        f"072 {sum(bool(player.rating) for player in tournament.players)}",
        f"082 {teams}",
        *_system_records(tournament, old),
    ]
    return sorted(lines, key=lambda line: line[:3])


def _system_records(tournament: Tournament, old: bool) -> Iterator[str]:
    settings = tournament.settings
    kind = system_of(settings).trf_type
    yield f"092 {kind}" if has_teams(settings) else f"092 Individual: {kind}"
    if settings.rounds is not None and not (old and settings.rounds == len(tournament.rounds)):
        yield f"{'XXR' if old else '142'} {settings.rounds}"
    if settings.first_color and not (old and _first_color_shows(tournament)):
        yield f"152 {settings.first_color.name[0]}"  # in TRF-16 too, since gacrux ignores XXC
        if old:
            yield f"XXC {settings.first_color}1"
    if settings.tiebreaks is not None:
        yield _tiebreak_record(settings.tiebreaks)  # in TRF-16 too, since the rank column follows from it
    if not old:
        yield "182 swissopt"
        if code := system_code(settings):
            yield f"192 {code}"


def _tiebreak_record(tiebreaks: Sequence[str]) -> str:
    """The drawing of lots has no code. Record 212 is the one that says where the points come."""
    codes = [code for code in tiebreaks if code.upper() != "LOTS"] or ["PTS"]
    record = "212" if "PTS" in map(str.upper, codes) else "202"
    return f"{record} {spelled(','.join(codes), keep_unicode=False)}"


def _first_color_shows(tournament: Tournament) -> bool:
    """Whether the top seed had the first color in round 1, from which every reader infers it."""
    white = tournament.settings.first_color is Color.WHITE
    games = tournament.rounds[0].games if tournament.rounds else ()
    return any((game.white if white else game.black) == tournament.seeding[0].id for game in games)
