"""What `--json` prints. Scripts depend on these keys, so keys are only ever added."""

from typing import TYPE_CHECKING

from swissopt.models.rounds import Outcome
from swissopt.models.tournament import Tournament
from swissopt.solver.rules import rule_set

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings


def round_json(tournament: Tournament) -> dict[str, object]:
    """The latest round. `byes` has the allocated bye only."""
    round_ = tournament.rounds[-1]
    return {
        "round": round_.number,
        "rules": rule_set(tournament.settings.rules).name,
        "boards": [{"board": game.board, "white": game.white, "black": game.black} for game in round_.games],
        "byes": [bye.player for bye in round_.byes if bye.kind is Outcome.BYE],
    }


def standings_json(standings: "Standings") -> dict[str, object]:
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    players = [
        {
            "rank": row["rank"],
            "id": row["id"],
            "name": row["name"],
            "score": float(row["score"]),
            "tiebreaks": {code: float(row[code]) for code in codes},
        }
        for row in standings.table.to_dict("records")
    ]
    return {"round": standings.round, "players": players}
