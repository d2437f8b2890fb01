"""Judge recorded rounds and hand-fixed boards, each by the system of its section."""

from collections import Counter
from collections.abc import Iterator, Sequence

from swissopt.models.errors import InputError
from swissopt.models.messages import Message, action, all_of, itemized, msg, sentences
from swissopt.models.rounds import Round
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.settings import FixedBoard
from swissopt.models.tournament import Tournament
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system, system_of


def round_breaches(
    before: Tournament, round_: Round, sections: Sequence[Section] | None = None
) -> list[Message]:
    """Return the hard rules that a recorded round breaks, other than on boards that were forced."""
    found = []
    for section in sections or sections_of(before, round_.number - 1):
        found += [
            msg(
                "{names} (board {board}) are in different sections.",
                names=_names(before, game.white, game.black),
                board=game.board,
            )
            for game in round_.games
            if game.white in section.ids and game.black not in section.ids
        ]
        found += pairing_system(section.settings).breaches(section.as_for_pairing(), section.part_of(round_))
    return found


def board_breaches(tournament: Tournament, board: FixedBoard) -> list[Message]:
    """Return the hard rules that a hand-fixed board would break if it were played next."""
    section = section_of(tournament, board.white)
    if board.black is not None and board.black not in section.ids:
        return [msg("{names} are in different sections.", names=_names(tournament, board.white, board.black))]
    return pairing_system(section.settings).board_breaches(section.as_for_pairing(), board)


def require_fixed_boards(tournament: Tournament, sections: Sequence[Section]) -> None:
    """Refuse all at once the boards that are fixed for these sections' next round and cannot be played."""
    number = sections[0].coming
    sections = [s for s in sections if Feature.FIXED_BOARDS in system_of(s.settings).supports]
    boards = [
        b for b in tournament.settings.fixed if b.round == number and any(b.white in s.ids for s in sections)
    ]
    if not boards:
        return
    faults = list(_unavailable(tournament, sections, boards))
    for section in sections:
        faults += _unplayable(tournament, section, [board for board in boards if board.white in section.ids])
    if faults:
        heading = msg(
            "Round {round} cannot be paired around its [[fixed]] boards in tournament.toml:", round=number
        )
        remedy = msg(
            "Change them there, or with `{fix}` and `{bye}`.",
            fix=action("fix", cancel=True),
            bye=action("bye", cancel=True),
        )
        raise InputError(itemized(heading, faults, remedy))


def _unavailable(
    tournament: Tournament, sections: Sequence[Section], boards: Sequence[FixedBoard]
) -> Iterator[Message]:
    present = {(s.name, each) for s in sections for each in system_of(s.settings).entrants(s).present()}
    homes = {player: section for section in sections_of(tournament) for player in section.ids}
    seated = ((homes[p], p) for board in boards for p in (board.white, board.black) if p is not None)
    fixed = Counter((home.name, system_of(home.settings).entrant_of(home, p)) for home, p in seated)
    for (section, entrant), times in fixed.items():
        if (section, entrant.id) not in present:
            yield msg("{name} does not take part in this round.", name=entrant.name)
        elif times > 1:
            yield msg("{name} is on {times} fixed boards.", name=entrant.name, times=times)


def _unplayable(tournament: Tournament, section: Section, boards: Sequence[FixedBoard]) -> Iterator[Message]:
    system = system_of(section.settings)
    byes, is_odd = sum(board.black is None for board in boards), len(system.entrants(section).present()) % 2
    for board in boards:
        name = system.entrant_of(section, board.white).name
        if board.black is None and byes > 1:
            yield msg("The bye is fixed for {name}, but only one player can have it.", name=name)
        elif board.black is None and not is_odd:
            yield msg("The bye is fixed for {name}, but the field is even.", name=name)
        elif board.black is not None and board.black not in section.ids:
            yield from board_breaches(tournament, board)
        elif not board.force:
            remedy = msg("Add `force = true` to allow it.")
            yield from (sentences(fault, remedy) for fault in board_breaches(tournament, board))


def _names(tournament: Tournament, *ids: str) -> Message:
    return all_of(tournament.by_id[player].name for player in ids)
