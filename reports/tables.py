"""The entry list, a round and the standings as tables for a terminal."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from swissopt.director.progress import is_over, unfinished_rounds
from swissopt.models.rounds import Outcome
from swissopt.models.tournament import Tournament
from swissopt.reports.text import Column, aligned, decimals, printable

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings

_BYES = {
    Outcome.BYE: "Bye",
    Outcome.FULL_BYE: "Full-point bye",
    Outcome.HALF_BYE: "Half-point bye",
    Outcome.ABSENT: "Absent",
}


def entries_table(tournament: Tournament) -> str:
    """The players by pairing number."""
    ids = [player.id for player in tournament.seeding]
    numbers = Column("No.", [str(number) for number in range(1, len(ids) + 1)], right=True)
    return aligned([numbers, *_people(tournament, "Name", ids), _ratings(tournament, ids)])


def round_table(tournament: Tournament) -> str:
    """The latest round, with each player's score before it."""
    round_ = tournament.rounds[-1]
    games, score = round_.games, _scores_before_last_round(tournament)

    def side(heading: str, ids: Sequence[str]) -> list[Column]:
        return [*_people(tournament, heading, ids), Column("Score", [score[i] for i in ids], right=True)]

    table = aligned(
        [
            Column("Board", [str(game.board) for game in games], right=True),
            *side("White", [game.white for game in games]),
            Column("Result", [game.result.value for game in games]),
            *side("Black", [game.black for game in games]),
        ]
    )
    byes = [f"{_BYES[b.kind]}: {tournament.by_id[b.player].name} (id {b.player})" for b in round_.byes]
    planned = f" of {tournament.settings.rounds}" if tournament.settings.rounds else ""
    parts = [_heading(tournament, f"Round {round_.number}{planned}"), table, "\n".join(map(printable, byes))]
    return "\n\n".join(filter(None, parts))


def standings_table(tournament: Tournament, standings: "Standings") -> str:
    frame = standings.table
    ids = frame["id"].tolist()
    table = aligned(
        [
            Column("Rank", [str(rank) for rank in frame["rank"]], right=True),
            *_people(tournament, "Name", ids),
            _ratings(tournament, ids),
            Column("Score", decimals(frame["score"]), right=True),
            *(Column(t.code, decimals(frame[t.code]), right=True) for t in standings.tiebreaks),
        ]
    )
    if not standings.round:
        title = "Standings before round 1"
    elif unfinished_rounds(tournament):
        title = f"Provisional standings in round {standings.round}"
    else:
        title = f"{'Final standings' if is_over(tournament) else 'Standings'} after round {standings.round}"
    order = ", ".join(f"{t.name} ({t.code})" for t in standings.tiebreaks) or "none"
    return f"{_heading(tournament, title)}\n\n{table}\n\nTiebreaks, in order: {order}."


def _heading(tournament: Tournament, title: str) -> str:
    name = printable(tournament.settings.name)
    return f"{name}: {title}" if name else title


def _people(tournament: Tournament, heading: str, ids: Sequence[str]) -> list[Column]:
    return [Column("Id", ids, right=True), Column(heading, [tournament.by_id[i].name for i in ids])]


def _ratings(tournament: Tournament, ids: Iterable[str]) -> Column:
    return Column("Rating", [str(tournament.by_id[i].rating or "-") for i in ids], right=True)


def _scores_before_last_round(tournament: Tournament) -> dict[str, str]:
    from swissopt.models.history import history_of

    history = history_of(tournament)
    totals = history.grid("ticks")[:, :-1].sum(axis=1).tolist()
    texts = decimals(Fraction(total, history.scale) for total in totals)
    return {player.id: text for player, text in zip(tournament.seeding, texts, strict=True)}
