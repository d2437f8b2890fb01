"""A round and the standings as JSON. Scripts depend on these keys, so keys are only ever added."""

from typing import TYPE_CHECKING

from swissopt.models.messages import ENGLISH
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import rules_name

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings


def round_json(tournament: Tournament) -> dict[str, object]:
    """The latest round. `byes` has the allocated byes only."""
    round_ = tournament.rounds[-1]
    sections = sections_of(tournament)
    label = {i: {"section": s.name} for s in sections for i in s.ids} if len(sections) > 1 else {}
    return {
        "round": round_.number,
        "rules": rules_name(tournament.settings),
        "boards": [
            {"board": game.board, "white": game.white, "black": game.black, **label.get(game.white, {})}
            for game in round_.games
        ],
        "byes": [bye.player for bye in round_.byes if bye.kind is PlayerOutcome.BYE],
    }


def standings_json(standings: "Standings") -> dict[str, object]:
    """Scripts compare `progress` with known words, so it is English in every language."""
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    players = [
        {
            "rank": row["rank"],
            "id": row["id"],
            "name": row["name"],
            "score": float(row["score"]),
            "tiebreaks": {code: float(row[code]) for code in codes},
            **({"decided_by": code} if (code := standings.decided_by.get(row["id"])) else {}),
            **({"section": row["section"]} if "section" in row else {}),
            **({"progress": ENGLISH.say(standings.progress[row["id"]].words)} if standings.progress else {}),
            **dict.fromkeys(standings.marks.get(row["id"], ()), True),
        }
        for row in standings.table.to_dict("records")
    ]
    return {"round": standings.round, "players": players}
