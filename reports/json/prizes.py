"""The prize list as JSON. Scripts depend on these keys, so keys are only ever added."""

from swissopt.models.messages import Voice
from swissopt.scoring.prizes.awards import Awards


def prizes_json(awards: Awards, voice: Voice) -> dict[str, object]:
    document: dict[str, object] = {
        "cash": {row.id: float(row.cash) for row in awards.rows if row.cash},
        "trophies": {row.id: voice.say(row.trophy) for row in awards.rows if row.trophy},
        "fund": float(awards.fund),
        "unpaid": float(awards.fund - awards.paid),
        "provisional": awards.provisional,
        "working": [voice.say(line) for line in awards.account],
    }
    if awards.teams is not None:
        document["teams"] = [
            {
                "name": team.name,
                "section": team.section,
                "score": float(team.score),
                "cash": float(team.cash),
                "trophy": voice.say(team.trophy or ""),
            }
            for team in awards.teams
        ]
    if awards.final_sections:
        document["final_sections"] = list(awards.final_sections)
    return document
