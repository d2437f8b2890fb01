"""The round, set out by board and by name."""

from collections.abc import Sequence
from typing import NamedTuple

from swissopt.models.alphabet import alphabetical
from swissopt.models.messages import Message, msg, plural
from swissopt.models.rounds import PlayerOutcome, Result
from swissopt.reports.careers import Person, Step
from swissopt.reports.labels import FREE, POSTPONED, UNPLAYED
from swissopt.reports.pages.wall import SectionWall
from swissopt.reports.text import Text

RESULTS: dict[Result, Text] = {
    Result.PENDING: "",
    Result.POSTPONED: POSTPONED,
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
    result: Text
    black: Person
    black_score: str


def boards(wall: SectionWall) -> list[Board]:
    """The section's games in the order of their boards, with the scores before the round."""
    careers = wall.careers
    return [
        Board(
            game.board,
            careers.people[game.white],
            careers.score_before(game.white),
            RESULTS[game.result],
            careers.people[game.black],
            careers.score_before(game.black),
        )
        for game in sorted(wall.section.rounds[-1].games, key=lambda game: game.board)
        if game.white in wall.people
    ]


def byes(wall: SectionWall) -> list[tuple[Message, Person]]:
    """Those whom the round's file lists without a game, and whoever a round robin leaves free."""
    round_ = wall.section.rounds[-1]
    listed = {bye.player: UNPLAYED[bye.kind] for bye in round_.byes}
    for player in wall.people if round_.games else ():
        (step,) = wall.careers.steps(player, [wall.round])
        if step.free and wall.section.tournament.by_id[player].is_entered(wall.round):
            listed[player] = FREE
    return [(kind, wall.people[player]) for player, kind in listed.items() if player in wall.people]


def seat(wall: SectionWall, person: Person) -> Step | None:
    """Return a player's part in the round shown, or None for one who is out or is yet to join."""
    if not wall.round:
        return None
    (step,) = wall.careers.steps(person.id, [wall.round])
    is_expected = not wall.has_bracket and wall.section.tournament.by_id[person.id].is_entered(wall.round)
    return step if step.outcome is not PlayerOutcome.ABSENT or is_expected else None


def by_name(wall: SectionWall) -> list[tuple[Person, Step]]:
    """Everybody who may come looking for their board."""
    return [(person, step) for person in in_name_order([wall]) if (step := seat(wall, person))]


def in_name_order(walls: Sequence[SectionWall]) -> list[Person]:
    """List the players of these sections alphabetically, and namesakes by id."""
    names = {
        person.key: wall.section.tournament.by_id[person.id].name
        for wall in walls
        for person in wall.people.values()
    }
    people = sorted((person for wall in walls for person in wall.people.values()), key=lambda p: p.id)
    return alphabetical(people, lambda person: names[person.key])


def postponed(wall: SectionWall, last: int) -> list[Message]:
    """List the games that are still postponed, from the rounds up to `last`."""
    people = wall.careers.people
    return [
        msg(
            "Postponed: round {round}, board {board}, {white} - {black}.",
            round=round_.number,
            board=game.board,
            white=people[game.white].name,
            black=people[game.black].name,
        )
        for round_ in wall.section.rounds[:last]
        for game in round_.postponed_games
        if game.white in wall.people or game.black in wall.people
    ]


def notices(wall: SectionWall) -> list[Message]:
    """What a player must know before sitting down."""
    settings = wall.section.settings
    times = settings.round_times[wall.round - 1 : wall.round]
    lines = [msg("Start: {time}.", time=time) for time in times if time]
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
