"""What is done about settings that the director left out, and how the director is told."""

import random
from dataclasses import replace

from swissopt.models.messages import Message, msg
from swissopt.models.rounds import Color
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams, team_sections

SPARE_PLAYERS = 3  # a Swiss wants this many more players than rounds, or it may run out of opponents


def draw_color() -> Color:
    return random.SystemRandom().choice(list(Color))


def with_drawn_color(tournament: Tournament, lot: Color | None = None) -> tuple[Tournament, Message]:
    """Draw the first color, unless `lot` was drawn before. Also return the sentence that announces it."""
    color = lot or draw_color()
    drawn = replace(tournament, settings=replace(tournament.settings, first_color=color))
    if color is Color.WHITE:
        return drawn, msg("The first color was drawn by lot: white.")
    return drawn, msg("The first color was drawn by lot: black.")


def seeding_notes(tournament: Tournament) -> list[Message]:
    """A list without a single rating is far more often misread than meant, so the director is told."""
    if any(player.rating or player.seed for player in tournament.players):
        return []
    if has_teams(tournament.settings):
        by_name = msg(
            "Nobody has a rating, so the teams are numbered by name. `order` under [teams] sets a draw."
        )
        return [] if tournament.settings.teams.order else [by_name]
    return [msg("Nobody has a rating, so the players are seeded by title and name.")]


def fewest_rounds(players: int) -> int:
    """Enough rounds to leave one perfect score at most."""
    return max(players - 1, 1).bit_length()


def suggested_rounds(players: int) -> int:
    """The length of a Swiss: the fewest rounds, made odd where the field is large enough for that."""
    rounds = fewest_rounds(players)
    return rounds + 1 if rounds % 2 == 0 and players >= rounds + 1 + SPARE_PLAYERS else rounds


def entrant_count(tournament: Tournament) -> int:
    """Count the players, or in a team section the teams."""
    sections = team_sections(tournament)
    return len(tournament.players) + sum(len(teams_of(section)) - len(section.ids) for section in sections)


def open_length_note(tournament: Tournament) -> Message:
    suggestion = max(suggested_rounds(entrant_count(tournament)), len(tournament.rounds) + 1)
    return msg(
        "The number of rounds is left open, so no round is paired as the final one. "
        "For this field, consider `rounds = {rounds}` in tournament.toml.",
        rounds=suggestion,
    ).in_forms(
        msg(
            "The number of rounds is left open, so no round is paired as the final one. You can "
            "give it in Settings: for this field, consider {rounds}.",
            rounds=suggestion,
        )
    )
