"""The prize list as JSON. Scripts depend on these keys, so keys are only ever added."""

from swissopt.models.messages import Voice
from swissopt.scoring.prizes import Awards


def prizes_json(awards: Awards, voice: Voice) -> dict[str, object]:
    return {
        "cash": {row.id: float(row.cash) for row in awards.rows if row.cash},
        "trophies": {row.id: row.trophy for row in awards.rows if row.trophy},
        "fund": float(awards.fund),
        "unpaid": float(awards.fund - awards.paid),
        "provisional": awards.provisional,
        "working": [voice.say(line) for line in awards.account],
    }
