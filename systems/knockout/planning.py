"""Pair the next round of a knockout."""

from collections.abc import Iterator
from dataclasses import replace

from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, action, itemized, msg, warning
from swissopt.models.rounds import Bye, Color, Game, Round
from swissopt.models.sections import Section
from swissopt.models.tournament import Tournament
from swissopt.systems.knockout.bracket import Bracket, Stage, bracket_of, is_present, is_undecided
from swissopt.systems.knockout.breaches import misplaced, not_due
from swissopt.systems.protocol import Planned, left_out


def undecided(section: Section) -> list[tuple[int, Game]]:
    """Return the drawn games from which nobody advances yet, each after its round's number."""
    return [
        (r.number, g) for r in section.rounds for g in r.games if g.white in section.ids and is_undecided(g)
    ]


def with_seeds(section: Section, first: Round) -> Round:
    """Write the bracket into a round 1 that was made by hand, so that no edit of a rating can shift it."""
    bracket = bracket_of(section)
    if not bracket.stages:
        return first
    seeds = bracket.seeds
    games = tuple(replace(g, white_seed=g.white_seed or seeds.get(g.white)) for g in first.games)
    byes = {bye.player: replace(bye, seed=bye.seed or seeds.get(bye.player)) for bye in first.byes}
    for match in bracket.stages[0].matches:
        if match.winner and not match.game:
            byes.setdefault(match.winner, Bye(match.winner, seed=seeds[match.winner]))
    return Round(1, games, tuple(byes.values()))


def plan_stage(section: Section) -> Planned:
    """Pair the section's next stage, unless its final has been paired."""
    _require_winners(section)
    bracket, number = bracket_of(section), section.coming
    warnings = [*_corrections(bracket), *_left_out(bracket)]
    stage, seeds = bracket.stage_in(number), bracket.seeds if number == 1 else {}
    games: list[Game] = []
    byes: list[Bye] = []
    for place, (due, players) in enumerate(_by_seed(bracket, stage) if stage else ()):
        _refuse_requested_byes(section, players)
        if len(players) == 2:
            white, black = _colors(section.tournament, players[0], players[1], place)
            games.append(Game(len(games) + 1, white, black, white_seed=seeds.get(white)))
        elif players:
            byes.append(Bye(players[0], seed=seeds.get(players[0])))
            if number > 1:
                warnings.append(_walkover(section, players[0], due))
    return Planned(Round(number, tuple(games), tuple(byes)), warnings)


def _walkover(section: Section, player: str, due: list[str]) -> Message:
    name = section.names(player)
    if gone := [other for other in due if other != player]:
        return warning(
            "{name} has a walkover, since {other} has withdrawn.", name=name, other=section.names(*gone)
        )
    return warning("{name} has a walkover, since no opponent came through.", name=name)


def _require_winners(section: Section) -> None:
    if waiting := [(r.number, g) for r in section.rounds for g in r.open_games if g.white in section.ids]:
        heading = msg("The knockout cannot go on. These boards have no result:")
        remedy = msg("Enter the results with `{remedy}`.", remedy=action("record"))
    elif waiting := undecided(section):
        heading = msg("The knockout cannot go on. These games were drawn, and nobody advances from them yet:")
        remedy = msg("Name each player who goes on with `{remedy}`.", remedy=action("advance", player=...))
    else:
        return
    boards = (
        msg(
            "round {round}, board {board}, {names}",
            round=n,
            board=g.board,
            names=section.names(g.white, g.black),
        )
        for n, g in waiting
    )
    raise OutOfTurnError(itemized(heading, boards, remedy))


def _corrections(bracket: Bracket) -> list[Message]:
    """A round with the wrong player stands, with a warning. One that fits no bracket has no next round."""
    rounds = bracket.section.rounds
    if faults := [
        msg("Round {round}: {fault}", round=round_.number, fault=fault)
        for round_ in rounds
        for fault in misplaced(bracket, round_)
    ]:
        remedy = msg("Correct the round's file, or the sections in players.csv.")
        raise InputError(itemized(msg("The rounds do not fit the bracket:"), faults, remedy))
    return [
        warning("Round {round}: {fault} The round stands as it was paired.", round=round_.number, fault=fault)
        for round_ in rounds
        for fault in not_due(bracket, round_)
    ]


def _by_seed(bracket: Bracket, stage: Stage) -> list[tuple[list[str], list[str]]]:
    """Who is due in each match, and who of them is present. All is in the order of the seeds."""
    tournament, number, seed = bracket.section.tournament, bracket.section.coming, bracket.seeds.__getitem__
    due = [sorted(filter(None, match.sides), key=seed) for match in stage.matches if any(match.sides)]
    due.sort(key=lambda players: seed(players[0]))
    return [(players, [p for p in players if is_present(tournament, p, number)]) for players in due]


def _colors(tournament: Tournament, better: str, other: str, place: int) -> tuple[str, str]:
    """Equalize; else alternate from the last round that differs; else alternate down the seeds."""
    first, second = (
        [
            sum((g.white == p) - (g.black == p) for g in round_.games if g.result.outcomes[0].played)
            for round_ in reversed(tournament.rounds)
        ]
        for p in (better, other)
    )
    if first != second:
        has_white = (sum(first), first) < (sum(second), second)
    elif any(first):
        has_white = (sum(first) or next(filter(None, first))) < 0
    else:
        has_white = (tournament.settings.first_color is Color.BLACK) == bool(place % 2)
    return (better, other) if has_white else (other, better)


def _refuse_requested_byes(section: Section, players: list[str]) -> None:
    for player in players:
        if section.tournament.by_id[player].requested_bye(section.coming):
            raise InputError(
                msg(
                    "{name} has asked for a bye in round {round}, and a knockout has none to give. "
                    "Remove it from the column `byes` of players.csv, or use `{remedy}`.",
                    name=section.names(player),
                    round=section.coming,
                    remedy=action("withdraw", player=player),
                )
            )


def _left_out(bracket: Bracket) -> Iterator[Message]:
    number = bracket.section.coming
    for player in bracket.section.entrants:
        if not player.is_entered(number):
            continue
        if number == 1 and player.house:
            yield warning(
                "{name} is a house player, whom a knockout does not need, and is left out.", name=player.name
            )
        elif number == 1 and not bracket.stages:
            yield left_out(bracket.section, player.id)
        elif player.id not in bracket.seeds and not player.house:
            yield warning("{name} is left out, since round 1 fixed the bracket.", name=player.name)
