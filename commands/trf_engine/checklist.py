"""The table of each player's state before a round, in the layout of bbpPairings, which managers parse."""

from collections.abc import Collection
from fractions import Fraction

from swissopt.models.colors import Strength
from swissopt.models.features import position_of
from swissopt.models.position import Float, Pairing, PlayerState
from swissopt.models.rounds import Color
from swissopt.models.tournament import Tournament
from swissopt.reports.text import decimals
from swissopt.solver.rules.dutch.criteria import ONE_PAB
from swissopt.systems.event.rule_sets import rules_of

_FLOATS = {Float.NONE: "", Float.DOWN: "D", Float.UP: "U"}


def format_checklist(tournament: Tournament, field: Collection[str], pairing: Pairing | None) -> str:
    """Return the table for the next round. `pairing` is None if no legal one exists."""
    players = position_of(tournament, field).players
    counts_points = ONE_PAB in rules_of(tournament.settings).constraints
    done = len(tournament.rounds)
    current = _current(pairing) if pairing else {}
    met = _opponents(tournament)
    scores = decimals([*(player.score for player in players), Fraction(1, 2)])  # one decimal at least
    header = ["ID", "Pts", "-" * (done + 1), "Pref", "C2", "C14", "C16", "Cur", ""]
    header += [f"R{number}" for number in range(1, done + 1)]
    rows = [
        [
            player.id,
            score,
            player.colors,
            _preference(player),
            "N" if _bye_is_barred(player, counts_points) else "Y",
            _FLOATS[player.last_float],
            _FLOATS[player.float_before_last],
            current.get(player.id, ""),
            "",
            *(opponents.get(player.id, "") for opponents in met),
        ]
        for player, score in zip(players, scores, strict=False)
    ]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths, strict=True))

    lines = ["", line(header)]
    for place, row in enumerate(rows):
        if not place or players[place].score != players[place - 1].score:
            lines.append("")
        lines.append(line(row))
    return "\n".join(lines) + "\n\n\n"


def _current(pairing: Pairing) -> dict[str, str]:
    cells = {} if pairing.bye is None else {pairing.bye: "(bye)"}
    for white, black in pairing.boards:
        cells[white], cells[black] = f"({black}W)", f"({white}B)"
    return cells


def _opponents(tournament: Tournament) -> list[dict[str, str]]:
    """Who played whom in each round. A forfeit is no meeting."""
    rounds = []
    for round_ in tournament.rounds:
        games = [game for game in round_.games if game.result.outcomes[0].played]
        rounds.append({game.white: game.black for game in games} | {game.black: game.white for game in games})
    return rounds


def _preference(player: PlayerState) -> str:
    color, strength = player.preference
    letter = "W" if color is Color.WHITE else "B"
    return {
        Strength.NONE: "A ",
        Strength.MILD: f"{letter.lower()} ",
        Strength.STRONG: f"({letter})",
        Strength.ABSOLUTE: f"{letter} ",
    }[strength]


def _bye_is_barred(player: PlayerState, counts_points: bool) -> bool:
    """FIDE asks what an unplayed round was worth, and the other rules what kind it was."""
    return player.had_bye or (player.had_win_points_unplayed if counts_points else player.had_free_win)
