"""What the systems have to say about an event as it stands."""

from swissopt.models.messages import Message, msg, sentences, warning
from swissopt.models.rounds import Game
from swissopt.models.sections import sections_of
from swissopt.models.settings import Settings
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


def idle_settings(settings: Settings) -> list[Message]:
    """Return a warning for each setting that the system does not read."""
    system = system_of(settings)
    given = (
        (Feature.LOOK_AHEAD, "`look_ahead`", settings.look_ahead),
        (Feature.ACCELERATION, msg("Acceleration"), settings.acceleration or settings.virtual_points),
        (Feature.KEEP_APART, "[[keep_apart]]", settings.keep_apart),
        (Feature.FIXED_BOARDS, "[[fixed]]", settings.fixed),
    )
    return [
        sentences(
            warning("{setting} has no effect here.", setting=name),
            system.decider,
            msg("Take the setting out of tournament.toml."),
        )
        for feature, name, value in given
        if value and feature not in system.supports
    ]
