"""The part of `Event` that changes the settings."""

from swissopt.api import configuring
from swissopt.api.event.base import EventBase


class ConfiguringPart(EventBase):
    def configure(self, **settings: object) -> None:
        """Change settings, by the keys of `tournament.toml`. What is not given stays, with its comments.

        None takes a key out. A table, such as `points` or `sections`, is changed key by key, and a list,
        such as `prize`, is replaced. `rules` takes the name of a rule set, and no file.
        """
        self._answer(configuring.configure(self._store, settings))
