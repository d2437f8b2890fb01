"""What the systems have to say about an event as it stands."""

from collections.abc import Iterator

from swissopt.models.messages import Message, msg, sentences, verbatim, warning
from swissopt.models.rounds import Game
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of


def undecided_games(tournament: Tournament) -> list[tuple[int, Game]]:
    """Return the games, after their rounds' numbers, whose result does not yet say who advances."""
    found = [game for s in sections_of(tournament) for game in system_of(s.settings).undecided(s)]
    return sorted(found, key=lambda each: (each[0], each[1].board))


def overtaken_rounds(tournament: Tournament) -> list[tuple[int, Message]]:
    """Return a warning for each paired round that the present results no longer lead to."""
    return [found for s in sections_of(tournament) for found in system_of(s.settings).overtaken(s)]


def table_gaps(tournament: Tournament) -> list[tuple[int, Message]]:
    """Return a warning for each game that a paired round lacks, and each point that it gives away."""
    return [found for s in sections_of(tournament) for found in system_of(s.settings).gaps(s)]


def free_rounds(tournament: Tournament) -> set[tuple[int, str]]:
    """Return each paired round and id for which the system had no game, and which is no absence."""
    return {free for s in sections_of(tournament) for free in system_of(s.settings).free_rounds(s)}


def idle_in_sections(tournament: Tournament) -> list[Message]:
    """Return a warning for each setting that no section which it is meant for reads."""
    sections = sections_of(tournament)
    offered = {feature for section in sections for feature in system_of(section.settings).supports}
    found: list[Message] = []
    for section in sections:
        system = system_of(section.settings)
        for feature, name, is_its_own in _given(section):
            if feature not in (system.supports if is_its_own else offered):
                idle = sentences(
                    warning("{setting} has no effect here.", setting=name),
                    system.decider,
                    msg("Take the setting out of tournament.toml.").in_forms(msg("You can take it out.")),
                )
                found.append(section.about(idle) if is_its_own and len(sections) > 1 else idle)
    return [idle for place, idle in enumerate(found) if idle not in found[:place]]


def _given(section: Section) -> Iterator[tuple[Feature, Message, bool]]:
    """Yield each setting that needs a feature: the feature, its name, and if it is the section's own."""
    settings = section.settings
    if settings.look_ahead:
        yield (
            Feature.LOOK_AHEAD,
            verbatim("`look_ahead`").in_forms(msg("Keep the later rounds pairable (small fields)")),
            False,
        )
    if settings.acceleration or settings.virtual_points:
        yield Feature.ACCELERATION, msg("Acceleration"), bool(settings.own_of(section.name).acceleration)
    if settings.keep_apart:
        yield Feature.KEEP_APART, verbatim("[[keep_apart]]").in_forms(msg("Keep apart")), False
    if any(board.white in section.ids for board in settings.fixed):
        yield Feature.FIXED_BOARDS, verbatim("[[fixed]]").in_forms(msg("Fixed boards")), True
