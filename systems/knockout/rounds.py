"""Pair and check the rounds of a knockout."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.knockout import Bracket, Stage, brackets_of, is_knockout, is_present, is_undecided
from swissopt.models.rounds import Bye, Color, Game, Outcome, Round
from swissopt.models.tournament import Tournament

if TYPE_CHECKING:
    from swissopt.systems.planning import Planned


def undecided(tournament: Tournament) -> list[tuple[int, Game]]:
    """Return the drawn games from which nobody advances yet, each after its round's number."""
    return [(r.number, game) for r in tournament.rounds for game in r.games if is_undecided(game)]


def rounds_needed(tournament: Tournament) -> int:
    """Return the round of the last final. A stage with nothing but walkovers takes no round."""
    return max((s.round or 0 for bracket in brackets_of(tournament) for s in bracket.stages), default=0)


def with_seeds_kept(tournament: Tournament) -> Tournament:
    """Write the bracket into a round 1 that was made by hand, so that no edit of a rating can shift it."""
    if not tournament.rounds:
        return tournament
    first, *later = tournament.rounds
    brackets = [bracket for bracket in brackets_of(tournament) if bracket.stages]
    seeds = {player: seed for bracket in brackets for player, seed in bracket.seeds.items()}
    games = tuple(replace(g, white_seed=g.white_seed or seeds.get(g.white)) for g in first.games)
    byes = {bye.player: replace(bye, seed=bye.seed or seeds.get(bye.player)) for bye in first.byes}
    for match in (match for bracket in brackets for match in bracket.stages[0].matches):
        if match.winner and not match.game:
            byes.setdefault(match.winner, Bye(match.winner, seed=seeds[match.winner]))
    return replace(tournament, rounds=(Round(1, games, tuple(byes.values())), *later))


def plan_knockout(tournament: Tournament) -> "Planned":
    """Pair the next round of every section whose final is still to come."""
    from swissopt.systems.planning import Planned

    number = len(tournament.rounds) + 1
    _require_winners(tournament)
    brackets = brackets_of(tournament)
    warnings = _corrections(tournament, brackets)
    games: list[Game] = []
    byes: list[Bye] = []
    for bracket in brackets:
        warnings += _left_out(tournament, bracket, number)
        if (stage := bracket.stage_in(number)) is None:
            continue
        for place, (due, players) in enumerate(_by_seed(tournament, bracket, stage, number)):
            _refuse_requested_byes(tournament, players, number)
            seeds = bracket.seeds if number == 1 else {}
            if len(players) == 2:
                white, black = _colors(tournament, players[0], players[1], place)
                games.append(Game(len(games) + 1, white, black, white_seed=seeds.get(white)))
            elif players:
                byes.append(Bye(players[0], seed=seeds.get(players[0])))
                if number > 1:
                    gone = [player for player in due if player not in players]
                    why = f"{_names(tournament, *gone)} has withdrawn" if gone else "no opponent came through"
                    warnings.append(f"{_names(tournament, *players)} has a walkover, since {why}.")
    if not games:
        raise _nothing_to_pair(tournament, brackets)
    return Planned(Round(number, tuple(games), tuple(byes)), warnings)


def knockout_faults(before: Tournament, round_: Round) -> list[str]:
    """Return where a round departs from the bracket that the earlier results give. Colors are free."""
    whole = replace(before, rounds=(*before.rounds, round_))
    brackets = brackets_of(whole)
    return [*_misplaced(whole, brackets, round_), *_not_due(whole, brackets, round_)]


def _require_winners(tournament: Tournament) -> None:
    waiting = [(r.number, game) for r in tournament.rounds for game in r.open_games]
    what, remedy = "boards have no result", "Enter the results with `swissopt result`."
    if not waiting:
        waiting, what = undecided(tournament), "games were drawn, and nobody advances from them yet"
        remedy = "Name each player who goes on with `swissopt advance PLAYER`."
    if waiting:
        lines = [
            f"  round {number}, board {game.board}, {_names(tournament, game.white, game.black)}"
            for number, game in waiting
        ]
        raise OutOfTurnError("\n".join([f"The knockout cannot go on. These {what}:", *lines, remedy]))


def _corrections(tournament: Tournament, brackets: list[Bracket]) -> list[str]:
    """A round with the wrong player stands, with a warning. One that fits no bracket has no next round."""
    if faults := [
        f"Round {r.number}: {fault}"
        for r in tournament.rounds
        for fault in _misplaced(tournament, brackets, r)
    ]:
        lines = "\n  ".join(["The rounds do not fit the bracket:", *faults])
        raise InputError(f"{lines}\nCorrect the round's file, or the sections in players.csv.")
    return [
        f"Round {r.number}: {fault} The round stands as it was paired."
        for r in tournament.rounds
        for fault in _not_due(tournament, brackets, r)
    ]


def _misplaced(tournament: Tournament, brackets: list[Bracket], round_: Round) -> Iterator[str]:
    stages = [stage for bracket in brackets if (stage := bracket.stage_in(round_.number))]
    matches = [match for stage in stages for match in stage.matches]
    placed = {match.game for match in matches}
    passed = {match.winner for match in matches if not match.game}
    for game in round_.games:
        if game not in placed:
            who = _names(tournament, game.white, game.black)
            yield f"{who} are on board {game.board}, but the bracket does not bring them together."
    for bye in round_.byes:
        if bye.kind in (Outcome.BYE, Outcome.FULL_BYE) and bye.player not in passed:
            yield f"{_names(tournament, bye.player)} has a bye that the bracket does not give."
    if round_.number == 1:
        seeds = {player: seed for bracket in brackets for player, seed in bracket.seeds.items()}
        written = [(g.white, g.white_seed) for g in round_.games] + [(b.player, b.seed) for b in round_.byes]
        for player, seed in written:
            if seed and seeds.get(player) != seed:
                yield f"{_names(tournament, player)} has white_seed {seed}, which is no free place."
        section = {player: bracket.section.name for bracket in brackets for player in bracket.section.ids}
        for game in round_.games:
            if section[game.white] != section[game.black]:
                yield f"{_names(tournament, game.white, game.black)} are in different sections."


def _not_due(tournament: Tournament, brackets: list[Bracket], round_: Round) -> Iterator[str]:
    for bracket in brackets:
        for earlier, stage in zip(bracket.stages, bracket.stages[1:], strict=False):
            for place, source in enumerate(earlier.matches if stage.round == round_.number else ()):
                match, due = stage.matches[place // 2], source.winner
                seated, is_idle = match.sides[place % 2], match.game is None
                if seated and seated != due:
                    instead = f"{_names(tournament, due)} did" if due else "nobody has, from that match"
                    yield f"{_names(tournament, seated)} is paired but did not advance; {instead}."
                elif due and is_idle and due != match.winner and is_present(tournament, due, round_.number):
                    yield f"{_names(tournament, due)} advanced, but is not paired."


def _by_seed(
    tournament: Tournament, bracket: Bracket, stage: Stage, number: int
) -> list[tuple[list[str], list[str]]]:
    """Who is due in each match, and who of them is present. All is in the order of the seeds."""
    seed = bracket.seeds.__getitem__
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


def _refuse_requested_byes(tournament: Tournament, players: list[str], number: int) -> None:
    for player in players:
        if tournament.by_id[player].requested_bye(number):
            raise InputError(
                f"{_names(tournament, player)} has asked for a bye in round {number}, and a knockout has "
                "none to give. Remove it from the column `byes` of players.csv, or use `swissopt withdraw`."
            )


def _left_out(tournament: Tournament, bracket: Bracket, number: int) -> Iterator[str]:
    for player in tournament.seeding:
        if player.id not in bracket.section.ids or not player.is_entered(number):
            continue
        if number == 1 and player.house:
            yield f"{player.name} is a house player, whom a knockout does not need, and is left out."
        elif number == 1 and not bracket.stages:
            yield f"{player.name} has nobody to play, and is left out."
        elif player.id not in bracket.seeds and not player.house:
            yield f"{player.name} is left out, since round 1 fixed the bracket."


def _nothing_to_pair(tournament: Tournament, brackets: list[Bracket]) -> InputError | OutOfTurnError:
    if not any(bracket.stages for bracket in brackets):
        return InputError("A knockout needs at least two players in one section. Use `swissopt add-player`.")
    champions = [bracket.champion for bracket in brackets if bracket.champion]
    won = f": {_names(tournament, *champions)} won" if champions else ", with no winner"
    return OutOfTurnError(f"The knockout is over{won}. See `swissopt standings`.")


def _names(tournament: Tournament, *ids: str) -> str:
    return " and ".join(tournament.by_id[player].name for player in ids)


def overtaken_rounds(tournament: Tournament) -> list[tuple[int, str]]:
    """Return a warning for each round of a knockout that the present results no longer lead to."""
    if not is_knockout(tournament):
        return []
    return [
        (
            later.number,
            f"Round {later.number}: {fault} It stands unless you take it back with `swissopt unpair`.",
        )
        for later in tournament.rounds[1:]
        for fault in knockout_faults(replace(tournament, rounds=tournament.rounds[: later.number - 1]), later)
    ]
