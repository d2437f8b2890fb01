"""The tournament folder: load it, and save it back in one transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import MappingProxyType
from typing import TypeVar

from filelock import FileLock, Timeout

from swissopt.formats.folder import saving, transaction
from swissopt.formats.folder.files import PLAYERS, SETTINGS, matching, round_files
from swissopt.formats.folder.loading import Snapshot, read_folder, separator_for
from swissopt.formats.folder.parsed import Parsed
from swissopt.formats.roster import Roster
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.sheets.entry_list import EntryList
from swissopt.formats.single_file import remove_abandoned_drafts
from swissopt.formats.store import Outcome, Places, State, require_readable
from swissopt.formats.text import decode, read_bytes
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Warn, action, msg, warning
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

LOCK_WAIT = 5.0  # seconds

T = TypeVar("T")


class Folder:
    """A tournament's files, as a store. `warn` hears of what is odd about them as they are read."""

    def __init__(self, path: Path, warn: Warn) -> None:
        self.path = path
        self._warn = warn
        self._lock = FileLock(path / transaction.WORK / "lock")
        self._loaded: Snapshot | None = None
        self.parsed: Parsed | None = None  # for a program that reads the folder again and again

    @classmethod
    def create(
        cls,
        path: Path,
        tournament: Tournament,
        warn: Warn,
        entry_list: Path | None = None,
        encoding: str | None = None,
        extra: Mapping[str, bytes | None] = MappingProxyType({}),
        announced: Settings | None = None,
        entries: EntryList | None = None,
    ) -> "Folder":
        """Make a folder.

        It may already hold `entry_list`, which the players were read from, or the `announced` settings.
        The players' file is written from `entries`, if given. A list with semicolons passes them on to the
        rounds and the trail.
        """
        folder = cls(path, warn)
        folder._refuse_occupied(entry_list, announced)
        with folder._locked():
            folder._refuse_occupied(entry_list, announced)
            held = matching(folder.path, PLAYERS) + matching(folder.path, SETTINGS)
            folder._loaded = Snapshot(
                Tournament(announced or Settings(), ()),
                {file: read_bytes(file) for file in held},
                own_columns=[],
                archive={},
                padded={},
                lacks_ids=True,
                separator=separator_for(entries, []) if entries else ",",
                brought=entries,
                encoding=encoding,
            )
            folder.save(tournament, extra)
        return folder

    @property
    def players_path(self) -> Path:
        return next(iter(matching(self.path, PLAYERS)), self.path / "players.csv")

    @property
    def settings_path(self) -> Path:
        return next(iter(matching(self.path, SETTINGS)), self.path / "tournament.toml")

    def round_path(self, number: int) -> Path:
        """Return the file that holds a round, or the one that will."""
        return round_files(self.path).get(number, [self.path / "rounds" / f"{number:02}.csv"])[0]

    def announced(self, players: Sequence[Player]) -> Settings | None:
        """Return the settings of a folder that has no entry list yet, as they read with these players."""
        if (
            matching(self.path, PLAYERS)
            or transaction.is_interrupted(self.path)
            or not matching(self.path, SETTINGS)
        ):
            return None
        file = self.settings_path
        own_columns = {heading for player in players for heading, _ in player.other}
        text = decode(read_bytes(file), str(file), self._warn)
        return parse_settings(text, str(file), Roster(players), own_columns)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Keep other commands out, after undoing any write that was interrupted. Re-entrant."""
        self._require_tournament()
        with self._locked():
            yield

    def read(self) -> State:
        """Read the tournament and its archive at one moment."""
        with self._steady():
            tournament = self.load()
            loaded = self._last_loaded()
            rounds = {number: files[0] for number, files in round_files(self.path).items()}
            return State(
                tournament,
                loaded.archive,
                Places(self.path, self.players_path, self.settings_path, rounds),
                {number: loaded.content[file] for number, file in rounds.items() if file in loaded.content},
                has_settings=self.settings_path in loaded.content,
                separator=loaded.separator,
            )

    def change(self, step: Callable[[State], Outcome[T]]) -> Outcome[T]:
        with self.lock():
            before = self.read()
            outcome = step(before)
            if outcome.state is not before:
                require_readable(before.tournament, outcome.state.tournament)
                old, new = before.archive, outcome.state.archive
                names = dict.fromkeys([*new, *old])
                self.save(
                    outcome.state.tournament, {n: new.get(n) for n in names if new.get(n) != old.get(n)}
                )
        return outcome

    def load(self) -> Tournament:
        """Read the tournament alone."""
        with self._steady():
            self._require_tournament()
            self._loaded = None
            self._loaded = read_folder(self.path, self._warn, self.parsed or Parsed())
            return self._loaded.tournament

    def _last_loaded(self) -> Snapshot:
        if self._loaded is None:
            raise RuntimeError("load the folder before saving it")
        return self._loaded

    @contextmanager
    def _steady(self) -> Iterator[None]:
        """Keep writers out while the folder is read, unless it is read-only."""
        self._require_tournament()
        with ExitStack() as stack:
            try:
                stack.enter_context(self._locked())
            except _UnwritableError:
                if transaction.is_interrupted(self.path):
                    raise
            yield

    def save(self, tournament: Tournament, extra: Mapping[str, bytes | None] = MappingProxyType({})) -> None:
        """Write what differs from the last load, and the `extra` files (None deletes), all or nothing."""
        old = self._last_loaded()
        if len(tournament.rounds) > MAX_ROUNDS:
            raise LimitError(msg("A tournament can have at most {limit} rounds.", limit=MAX_ROUNDS))
        with self._locked():
            files, saved = saving.changes(self.path, old, tournament)
            saving.check_untouched(files, old, self._warn)
            originals = saving.originals(self.path, files, old)
            files = {**files, **{copy: old.content[file] for file, copy in originals.items()}}
            changes = {file.relative_to(self.path).as_posix(): data for file, data in files.items()}
            if changes or extra:
                transaction.commit(self.path, {**changes, **extra}, self._warn)
        self._loaded = saved
        for file, copy in originals.items():
            self._warn(
                warning(
                    "{file} is now saved as UTF-8. Its encoding was guessed, "
                    "so the original is kept as {copy}.",
                    file=file,
                    copy=copy,
                )
            )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            (self.path / transaction.WORK).mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=LOCK_WAIT)
        except Timeout:
            raise StorageError(
                msg(
                    "Another swissopt command is using {folder}. Let it finish, then try again.",
                    folder=self.path,
                )
            ) from None
        except OSError as error:
            raise _UnwritableError(
                msg(
                    "{folder} cannot be written to: {cause}",
                    folder=self.path,
                    cause=transaction.explain(error),
                )
            ) from error
        try:
            if self._lock.lock_counter == 1:
                transaction.recover(self.path, self._warn)
                remove_abandoned_drafts(self.path)
            yield
        finally:
            self._lock.release()

    def _require_tournament(self) -> None:
        if not matching(self.path, PLAYERS) and not transaction.is_interrupted(self.path):
            raise InputError(
                msg(
                    "{folder} is not a tournament folder: it has no players.csv. "
                    "Name the right folder, or make one with `{remedy}`.",
                    folder=self.path,
                    remedy=action("new_tournament"),
                )
            )

    def _refuse_occupied(self, entry_list: Path | None, announced: Settings | None) -> None:
        if transaction.is_interrupted(self.path):
            return  # what the folder holds is known only once that is undone
        players = matching(self.path, PLAYERS)
        with suppress(OSError):
            players = [file for file in players if not (entry_list and file.samefile(entry_list))]
        settings = [] if announced else matching(self.path, SETTINGS)
        found = players + settings + [files[0] for files in round_files(self.path).values()]
        if found:
            raise InputError(
                msg(
                    "{folder} already holds a tournament ({file}). Choose another folder.",
                    folder=self.path,
                    file=found[0].name,
                )
            )


class _UnwritableError(StorageError):
    """The lock cannot be made, which stops a writer but not a reader."""
