"""A folder before its entries open, which holds settings but no entry list."""

from swissopt.formats.folder import transaction as storage
from swissopt.formats.folder.store import Folder
from swissopt.formats.roster import Roster
from swissopt.formats.settings.rules_file import with_rules_files
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.store import MemoryStore, Places, State, Store
from swissopt.formats.text import read_text
from swissopt.models.errors import InputError
from swissopt.models.messages import Warn, msg
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament


class _ExpectedRoster(Roster):
    """Before the entries open, a rule may name anybody."""

    def find(self, text: str) -> Player:
        return self.by_id.setdefault(text, Player(text, text))


def announced(folder: Folder, warn: Warn, required: bool = True) -> Store:
    """Return the folder if it has entries, or else a copy of its settings in memory, with no players.

    A folder without settings is refused, unless they are not `required`.
    """
    if folder.players_path.exists() or storage.is_interrupted(folder.path):
        return folder
    file, settings = folder.settings_path, Settings()
    if file.exists():
        settings = parse_settings(read_text(file, warn), str(file), _ExpectedRoster(()), ())
    elif required:
        raise InputError(
            msg(
                "{folder} has no {file}. Name the right folder, or write that file.",
                folder=folder.path,
                file=file.name,
            )
        )
    settings = with_rules_files(settings, folder.path, warn)
    return MemoryStore(State(Tournament(settings, ()), places=Places(folder.path, folder.players_path, file)))
