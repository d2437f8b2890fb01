"""The labels that explanations share: lists of names, places, scores and colors."""

from collections.abc import Sequence
from fractions import Fraction

from swissopt.models.colors import Strength
from swissopt.models.messages import Message, joined, msg, plural
from swissopt.models.players import Player
from swissopt.models.position import PlayerState
from swissopt.models.rounds import Color
from swissopt.solver.explain.naming import named

MOST_NAMES = 5  # that a director would say in one breath


def listed(items: Sequence[object], most: int | None = MOST_NAMES) -> Message:
    """Return "A, B and C", counting those beyond `most` in place of naming them."""
    if most is not None and len(items) > most:
        items = [*items[: most - 1], plural("{count} other", "{count} others", len(items) - most + 1)]
    if len(items) < 2:
        return joined(items)
    # Names written as "Family, Given" need a stronger mark between them.
    comma = "; " if any(isinstance(item, str) and "," in item for item in items) else ", "
    return msg("{first} and {last}", first=joined(items[:-1], comma), last=items[-1])


def ordinal(number: int) -> Message:
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    if last_digit == 1:
        return msg("{number}st", number=number)
    if last_digit == 2:
        return msg("{number}nd", number=number)
    return msg("{number}rd", number=number) if last_digit == 3 else msg("{number}th", number=number)


def points(score: Fraction) -> Message:
    whole, part = divmod(score, 1)
    figure = f"{whole or ''}½" if part == Fraction(1, 2) and score > 0 else f"{float(score):g}"
    return msg("{score} point", score=figure) if 0 < score <= 1 else msg("{score} points", score=figure)


def color_name(color: Color) -> Message:
    return msg("White") if color is Color.WHITE else msg("Black")


def colors_of(player: PlayerState) -> list[Color]:
    """Return the colors of the games that a player has played, oldest first."""
    return [Color.WHITE if letter == "W" else Color.BLACK for letter in player.colors]


def colors_had(player: PlayerState, due: Color, strength: Strength) -> Message:
    """Say only the part of a player's history that makes the claim to a color."""
    colors, name = colors_of(player), named(player)
    last = color_name(colors[-1])
    if strength is Strength.MILD or len(colors) == 1:
        return msg("{name} had {color} in the last game played.", name=name, color=last)
    if strength is Strength.ABSOLUTE and colors[-2] == colors[-1] != due:
        return msg("{name} had {color} in the last two games played.", name=name, color=last)
    whites, blacks = (games_with(color, colors.count(color)) for color in (Color.WHITE, Color.BLACK))
    return msg("{name} has had {whites} and {blacks}.", name=name, whites=whites, blacks=blacks)


def games_with(color: Color, count: int) -> Message:
    if color is Color.WHITE:
        return plural("{count} White", "{count} Whites", count)
    return plural("{count} Black", "{count} Blacks", count)


def set_otherwise(player: Player | PlayerState, by_rule: Color) -> Message:
    return msg(
        "The rules would give {name} {color} here, but the colors were set otherwise.",
        name=named(player),
        color=color_name(by_rule),
    )
