"""A round and the standings as JSON. Scripts depend on these keys, so keys are only ever added."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from swissopt.models.messages import ENGLISH
from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.registry import rules_name

if TYPE_CHECKING:
    from swissopt.scoring.standings import Standings


def round_json(tournament: Tournament, paired: Sequence[Round] = ()) -> dict[str, object]:
    """These rows, or else the latest round. `byes` has the allocated byes only."""
    paired = paired or tournament.rounds[-1:]
    sections = sections_of(tournament)
    names = {player: s.name for s in sections for player in s.ids} if len(sections) > 1 else {}
    shown = [s for s in sections if any(s.part_of(round_).games for round_ in paired)]
    return {
        "round": paired[-1].number,
        "rules": rules_name(shown[0].settings if len(shown) == 1 else tournament.settings),
        "boards": [
            {"board": game.board, "white": game.white, "black": game.black}
            | ({"section": names[game.white], "round": round_.number} if names else {})
            for round_ in paired
            for game in round_.games
        ],
        "byes": [bye.player for round_ in paired for bye in round_.byes if bye.kind is PlayerOutcome.BYE],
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
