"""Settings that can be followed, but are unlikely to be what the director meant."""

from collections.abc import Iterator

from swissopt.models.messages import Message, joined, msg, warning
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import Points, section_heading
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known, parse_tiebreaks
from swissopt.systems.event.matches import team_sections
from swissopt.systems.registry import system_of

POINT_LABELS = {
    "win": msg("Win"),
    "draw": msg("Draw"),
    "loss": msg("Loss"),
    "bye": msg("Bye for the odd player"),
    "full_bye": msg("Full-point bye"),
    "half_bye": msg("Half-point bye"),
    "forfeit_win": msg("Win by forfeit"),
    "forfeit_loss": msg("Loss by forfeit"),
    "absent": msg("Absence"),
}
# In each pair of keys of [points], the first should earn no more than the second.
_NO_MORE_THAN = (
    ("draw", "win"),
    ("loss", "draw"),
    ("bye", "win"),
    ("forfeit_win", "win"),
    ("full_bye", "win"),
    ("loss", "forfeit_win"),
    ("forfeit_loss", "loss"),
    ("half_bye", "full_bye"),
    ("absent", "half_bye"),
)


def doubtful_settings(tournament: Tournament) -> list[Message]:
    return [
        *impossible_points(tournament),
        *short_sections(tournament),
        *_barred_tiebreaks(tournament),
        *_stray_line_ups(tournament),
    ]


def _stray_line_ups(tournament: Tournament) -> Iterator[Message]:
    """A team that was renamed in the entry list, or has changed sections, leaves its line-ups behind."""
    sections = team_sections(tournament) if tournament.settings.line_ups else []
    teams = [(team.name, section.name) for section in sections for team in teams_of(section)]
    coming = min((section.coming for section in sections), default=1)
    for each in tournament.settings.line_ups:
        if each.round >= coming and not any(each.is_of(*team) for team in teams):
            yield warning(
                "A [[lineup]] for round {round} is not used, since its section has no team {team!r}. "
                "Correct it in the settings file, or delete it.",
                round=each.round,
                team=each.team,
            )


def impossible_points(tournament: Tournament) -> list[Message]:
    """Return a warning for each result that earns more than a better one."""
    settings = tournament.settings
    found = list(_inversions(settings.points))
    shared = list(found)
    for own in settings.sections:
        if own.points and list(_inversions(own.points)) != shared:
            found += _inversions(own.points, own.name)
    return found


def short_sections(tournament: Tournament) -> list[Message]:
    """Return a warning for each section that is ended early by withdrawing all of its players."""
    if not any(player.last_round for player in tournament.players):
        return []
    sections = sections_of(tournament)
    goes_on = any(player.last_round is None and not player.house for player in tournament.players)
    found = []
    for section in sections:
        last, rounds = _last_played(section), section.settings.rounds
        if last and (last < rounds if rounds else goes_on):
            found.append(_ends_early(section, last, is_alone=len(sections) == 1))
    return [message for message in found if message]


def _barred_tiebreaks(tournament: Tournament) -> Iterator[Message]:
    """Warn of a section whose own rules bar one of the event's tiebreaks, before its standings are due."""
    settings = tournament.settings
    for own in settings.sections:
        if own.rules and own.tiebreaks is None:
            bars = system_of(settings.of_section(own.name)).basis.bars
            codes = filter(is_known, settings.tiebreaks or ())
            if barred := [code for code in codes if any(map(bars, parse_tiebreaks([code])))]:
                yield warning(
                    "These tiebreaks of the event do not apply under the rules of section {section}: "
                    "{codes}. Give it its own `tiebreaks` under the heading [{table}] in tournament.toml.",
                    section=own.name,
                    codes=joined(barred),
                    table=section_heading(own.name),
                ).in_forms(
                    msg(
                        "These tiebreaks of the event do not apply under the rules of section {section}: "
                        "{codes}. Give the section its own tiebreaks in Settings.",
                        section=own.name,
                        codes=joined(barred),
                    )
                )


def _inversions(points: Points, section: str = "") -> Iterator[Message]:
    table = f"{section_heading(section)}.points" if section else "points"
    for worse, better in _NO_MORE_THAN:
        more, less = (points.of(PlayerOutcome[key.upper()]) for key in (worse, better))
        # A value that only follows the win or the draw would repeat the warning about those.
        if more > less and getattr(points, worse) is not None:
            labeled = msg(
                "“{worse}” is worth {more}, which is more than the {less} of “{better}”. "
                "Check the points in Settings.",
                worse=POINT_LABELS[worse],
                more=more,
                better=POINT_LABELS[better],
                less=less,
            )
            yield warning(
                "`{worse}` is worth {more}, which is more than the {less} of `{better}`. "
                "Check the values under [{table}] in tournament.toml.",
                worse=worse,
                more=more,
                better=better,
                less=less,
                table=table,
            ).in_forms(
                msg("Section {section}: {text}", section=section, text=labeled) if section else labeled
            )


def _last_played(section: Section) -> int | None:
    """Return the round after which everybody has left a Swiss, if everybody does leave."""
    ends = [player.last_round for player in section.entrants if not player.house]
    if len(ends) < 2 or None in ends or system_of(section.settings).sets_length:
        return None
    return max(end or 0 for end in ends)


def _ends_early(section: Section, last: int, is_alone: bool) -> Message | None:
    if is_alone:
        return warning(
            "Every player has a `last_round` of {last} or less, so all count as withdrawn, which changes "
            "tiebreaks and prizes. If the tournament ends there, set `rounds = {last}` in tournament.toml.",
            last=last,
        ).in_forms(
            msg(
                "Every player has withdrawn by round {last}, which changes tiebreaks and prizes. If "
                "the tournament ends there, make that the number of rounds in Settings.",
                last=last,
            )
        )
    if not section.name:
        return None  # no table could name it
    return warning(
        "Every player of section {section} has a `last_round` of {last} or less, so all count as withdrawn, "
        "which changes tiebreaks and prizes. If the section ends there, set `rounds = {last}` under the "
        "heading [{table}] in tournament.toml.",
        section=section.name,
        last=last,
        table=section_heading(section.name),
    ).in_forms(
        msg(
            "Every player of section {section} has withdrawn by round {last}, which changes "
            "tiebreaks and prizes. If the section ends there, make that its number of rounds in "
            "Settings.",
            section=section.name,
            last=last,
        )
    )
