"""What the entry list says about a round: who takes part, and who shares a value in a column."""

from collections import Counter
from dataclasses import replace
from typing import Any

from swissopt.models.players import Player, fold
from swissopt.models.rounds import Bye
from swissopt.models.tournament import Tournament

_TEXT_FIELDS = ("club", "federation", "section", "title", "sex", "name")


def players_to_pair(tournament: Tournament, number: int | None = None) -> list[str]:
    """Return the ids of those who take part in a round, by default the next, by pairing number."""
    number = number or len(tournament.rounds) + 1
    present = [p for p in tournament.seeding if p.is_entered(number) and p.requested_bye(number) is None]
    regular = [player for player in present if not player.house]
    if len(regular) == len(present):
        return [player.id for player in present]
    # A house player is there to spare somebody the bye, so a section needs one at most.
    waiting = Counter(fold(player.section) for player in regular)
    for board in tournament.settings.fixed:
        if board.round == number and board.black is None and board.white in tournament.by_id:
            waiting[fold(tournament.by_id[board.white].section)] = 0  # the director wants this bye
    chosen = []
    for player in present:
        if not player.house:
            chosen.append(player.id)
        elif waiting[fold(player.section)] % 2:
            waiting[fold(player.section)] += 1
            chosen.append(player.id)
    return chosen


def requested_byes(tournament: Tournament, number: int | None = None) -> tuple[Bye, ...]:
    """Return the byes that were asked for in a round, by default the next, by pairing number."""
    number = number or len(tournament.rounds) + 1
    return tuple(
        Bye(player.id, kind)
        for player in tournament.seeding
        if player.byes and player.is_entered(number) and (kind := player.requested_bye(number)) is not None
    )


def column_values(player: Player, column: str) -> list[str]:
    """Return what a player has in a column of the entry list, folded for comparison."""
    return [fold(text) for text in column_texts(player, column)]


def column_texts(player: Player, column: str) -> list[str]:
    """Return what a player has in a column of the entry list, as it is written. Tags are several."""
    name = fold(column)
    if name in _TEXT_FIELDS:
        texts = [getattr(player, name)]
    elif name == "tags":
        texts = list(player.tags)
    elif name == "table" and player.table:
        texts = [str(player.table)]
    elif name == "uscf_id":
        texts = [player.uscf_id]
    else:
        texts = [text for header, text in player.other if fold(header) == name]
    return [text for text in texts if text.strip()]


def with_column_text(player: Player, column: str, text: str) -> Player:
    """Return the player with this text in a column. An empty one clears the cell."""
    name = fold(column)
    if name in (*_TEXT_FIELDS, "tags"):
        field: dict[str, Any] = {name: tuple(filter(None, [text])) if name == "tags" else text}
        return replace(player, **field)
    heading = next((heading for heading, _ in player.other if fold(heading) == name), column)
    return replace(
        player, other=tuple(cell for cell in {**dict(player.other), heading: text}.items() if cell[1])
    )
