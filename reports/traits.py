"""What the tables and pages ask about a tournament's rules."""

from swissopt.models.settings import Settings


def has_colors(settings: Settings) -> bool:
    return settings.rules.strip().lower() != "no-colors"
