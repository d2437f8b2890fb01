"""The announcement, as text."""

from swissopt.models.messages import Voice
from swissopt.reports.announcement import Announcement
from swissopt.reports.text import said


def announcement_text(announcement: Announcement, voice: Voice) -> str:
    facts = [(said(heading, voice), lines) for heading, lines in announcement.facts]
    width = max(len(heading) for heading, _ in facts) + 2
    rows = [
        f"{'' if place else heading:{width}}{said(line, voice)}"
        for heading, lines in facts
        for place, line in enumerate(lines)
    ]
    return "\n".join([said(announcement.name, voice), "", *rows])
