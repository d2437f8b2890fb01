"""What is wrong with the rounds of a round robin."""

from collections import Counter
from collections.abc import Iterator

from swissopt.models.messages import Message, msg, warning
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.systems.round_robin.numbering import BergerTable


def round_breaches(section: Section, round_: Round, double: bool) -> Iterator[Message]:
    """Yield what no round robin allows. It consults no table, so any order of rounds passes."""
    met = Counter((game.white, game.black) for earlier in section.rounds for game in earlier.games)
    for player, times in Counter(i for game in round_.games for i in (game.white, game.black)).items():
        if times > 1:
            yield msg("{name} is paired {times} times.", name=section.names(player), times=times)
    for game in round_.games:
        who = {"names": section.names(game.white, game.black), "board": game.board}
        meetings = met[game.white, game.black] + met[game.black, game.white]
        if meetings and not double:
            yield msg("{names} (board {board}) have already been paired.", **who)
        elif meetings > 1:
            yield msg("{names} (board {board}) have already been paired twice.", **who)
        elif met[game.white, game.black]:
            yield msg("{names} (board {board}) have the same colors as in their first game.", **who)


def missing_games(table: BergerTable) -> Iterator[tuple[int, Message]]:
    """Yield each game of the table that a paired round lacks, unless the table was not followed at all."""
    names = table.section.names
    for round_ in () if table.strays() else table.section.rounds:
        seated = {player for game in round_.games for player in (game.white, game.black)}
        for white, black in table.boards(round_.number):
            if white not in seated:
                text = warning(
                    "Round {round} lacks the game {white} - {black}. Add it to its file.",
                    round=round_.number,
                    white=names(white),
                    black=names(black),
                )
                yield round_.number, text


def free_points(table: BergerTable) -> Iterator[tuple[int, Message]]:
    """Yield each bye that scores. A point for every free round favors nobody, and so passes."""
    section, points = table.section, table.section.settings.points
    scoring = [
        (round_.number, bye.player)
        for round_ in section.rounds
        for bye in round_.byes
        if bye.player in section.ids and points.of(bye.kind) > points.of(PlayerOutcome.ABSENT)
    ]
    if len(dict(scoring)) < min(len(section.rounds), table.rounds):
        for number, player in scoring:
            text = warning(
                "{name} scores for a bye in round {round}, which others do not. Delete that row.",
                name=section.names(player),
                round=number,
            )
            yield number, text
