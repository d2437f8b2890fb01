"""The round, set out by board and by name."""

from typing import NamedTuple

from swissopt.models.messages import Message, msg, plural
from swissopt.models.players import fold
from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.reports.careers import Person, Step
from swissopt.reports.labels import UNPLAYED
from swissopt.reports.pages.wall import FREE, Group, Wall

_RESULTS = {
    Result.PENDING: "",
    Result.WHITE_WINS: "1–0",
    Result.BLACK_WINS: "0–1",
    Result.DRAW: "½–½",
    Result.WHITE_WINS_BY_FORFEIT: "1F–0F",
    Result.BLACK_WINS_BY_FORFEIT: "0F–1F",
    Result.DOUBLE_FORFEIT: "0F–0F",
    Result.BOTH_LOSE: "0–0",
    Result.WHITE_DRAWS_BLACK_LOSES: "½–0",
    Result.WHITE_LOSES_BLACK_DRAWS: "0–½",
}


class Board(NamedTuple):
    number: int
    white: Person
    white_score: str
    result: str
    black: Person
    black_score: str


def boards(wall: Wall, section: Group) -> list[Board]:
    """The section's games, with the scores on which they were paired."""
    careers = wall.careers
    return [
        Board(
            game.board,
            careers.people[game.white],
            careers.points(careers.score_before[game.white]),
            _RESULTS[game.result],
            careers.people[game.black],
            careers.points(careers.score_before[game.black]),
        )
        for game in wall.tournament.rounds[-1].games
        if game.white in section.people
    ]


def byes(wall: Wall, section: Group) -> list[tuple[Message, Person]]:
    """Those whom the round's file lists without a game, and whoever a round robin leaves free."""
    listed = {bye.player: UNPLAYED[bye.kind] for bye in wall.tournament.rounds[-1].byes}
    for person in section.people.values() if wall.free and boards(wall, section) else ():
        (step,) = wall.careers.steps(person.id, [wall.round])
        if wall.is_free(person, step) and wall.tournament.by_id[person.id].is_entered(wall.round):
            listed[person.id] = FREE
    return [(kind, section.people[player]) for player, kind in listed.items() if player in section.people]


def by_name(wall: Wall, section: Group) -> list[tuple[Person, Step]]:
    """Everybody who may come looking for their board, so not those who are out or are yet to join."""
    seats = []
    by_id = wall.tournament.by_id
    for person in sorted(section.people.values(), key=lambda p: (fold(by_id[p.id].name), p.id)):
        (step,) = wall.careers.steps(person.id, [wall.round])
        is_expected = not wall.has_bracket and by_id[person.id].is_entered(wall.round)
        if step.outcome is not PlayerOutcome.ABSENT or is_expected:
            seats.append((person, step))
    return seats


def notices(wall: Wall) -> list[Message]:
    """What a player must know before sitting down."""
    settings, lines = wall.tournament.settings, []
    if settings.time_control:
        lines.append(msg("Time control: {time_control}.", time_control=settings.time_control))
    if settings.forfeit_minutes == 0:
        lines.append(msg("Forfeit time: be at your board when the round starts."))
    elif settings.forfeit_minutes is not None:
        lines.append(
            plural(
                "Forfeit time: {count} minute after the round starts.",
                "Forfeit time: {count} minutes after the round starts.",
                settings.forfeit_minutes,
            )
        )
    return lines
