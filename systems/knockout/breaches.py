"""Where a knockout's rounds depart from its bracket. Colors are free."""

from collections.abc import Iterator
from itertools import pairwise

from swissopt.models.messages import Message, action, msg, warning
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import Section
from swissopt.systems.knockout.bracket import Bracket, bracket_of, is_present


def round_breaches(section: Section, round_: Round) -> list[Message]:
    """Return where a round departs from the bracket that the earlier results give."""
    bracket = bracket_of(section.with_rounds((*section.rounds, round_)))
    return [*misplaced(bracket, round_), *not_due(bracket, round_)]


def overtaken(section: Section) -> list[tuple[int, Message]]:
    """Return a warning for each round that the present results no longer lead to."""
    return [
        (
            later.number,
            warning(
                "Round {round}: {fault} It stands unless you take it back with `{remedy}`.",
                round=later.number,
                fault=fault,
                remedy=action("unpair"),
            ),
        )
        for later in section.rounds[1:]
        for fault in round_breaches(section.with_rounds(section.rounds[: later.number - 1]), later)
    ]


def misplaced(bracket: Bracket, round_: Round) -> Iterator[Message]:
    """Yield what no place in the bracket accounts for."""
    section, stage = bracket.section, bracket.stage_in(round_.number)
    matches = stage.matches if stage else ()
    placed = {match.game for match in matches}
    passed = {match.winner for match in matches if not match.game}
    games = [game for game in round_.games if game.white in section.ids]
    byes = [bye for bye in round_.byes if bye.player in section.ids]
    for game in games:
        names = section.names(game.white, game.black)
        if game not in placed:
            yield msg(
                "{names} are on board {board}, but the bracket does not bring them together.",
                names=names,
                board=game.board,
            )
        if round_.number == 1 and game.black not in section.ids:
            yield msg("{names} are in different sections.", names=names)
    for bye in byes:
        if bye.kind in (PlayerOutcome.BYE, PlayerOutcome.FULL_BYE) and bye.player not in passed:
            yield msg("{name} has a bye that the bracket does not give.", name=section.names(bye.player))
    written = [(g.white, g.white_seed) for g in games] + [(bye.player, bye.seed) for bye in byes]
    for player, seed in written if round_.number == 1 else ():
        if seed and bracket.seeds.get(player) != seed:
            yield msg(
                "{name} has white_seed {seed}, which is no free place.", name=section.names(player), seed=seed
            )


def not_due(bracket: Bracket, round_: Round) -> Iterator[Message]:
    """Yield who is paired without having advanced, and who advanced without being paired."""
    names, tournament = bracket.section.names, bracket.section.tournament
    for earlier, stage in pairwise(bracket.stages):
        for place, source in enumerate(earlier.matches if stage.round == round_.number else ()):
            match, due = stage.matches[place // 2], source.winner
            seated, is_idle = match.sides[place % 2], match.game is None
            if seated and due and seated != due:
                yield msg(
                    "{name} is paired but did not advance; {other} did.", name=names(seated), other=names(due)
                )
            elif seated and not due:
                yield msg(
                    "{name} is paired but did not advance; nobody has, from that match.", name=names(seated)
                )
            elif due and is_idle and due != match.winner and is_present(tournament, due, round_.number):
                yield msg("{name} advanced, but is not paired.", name=names(due))
