"""The announcement, as a page with the entry form."""

from swissopt.models.messages import Voice
from swissopt.reports.announcement import Announcement


def announcement_page(announcement: Announcement, voice: Voice) -> str:
    from swissopt.reports.pages.templating import render  # Jinja is slow to load

    return render("announcement.html", voice, **announcement._asdict())
