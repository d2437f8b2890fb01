"""The tournament folder: load it, and save it back in one transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import MappingProxyType
from typing import TypeVar

from filelock import FileLock, Timeout

from swissopt.formats.folder import transaction
from swissopt.formats.folder.files import (
    PLAYERS,
    ROUND,
    SETTINGS,
    documents,
    matching,
    require_alike,
    require_no_gaps,
    round_files,
)
from swissopt.formats.folder.oversights import idle_bans, stray_files
from swissopt.formats.roster import Roster
from swissopt.formats.settings.rules_file import with_rules_files
from swissopt.formats.settings.sections import misspelled_sections
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.sheets.entry_list import EntryList, parse_entry_list
from swissopt.formats.sheets.round_file import RoundFile, parse_round
from swissopt.formats.store import Outcome, Places, State
from swissopt.formats.text import decode, read_bytes
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Message, Warn, action, lines, msg, warning
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

LOCK_WAIT = 5.0  # seconds

T = TypeVar("T")


def _quiet(_: Message) -> None:
    """Drop the warnings about a file that is being read for the second time."""


class Folder:
    """A tournament's files, as a store. `warn` hears of what is odd about them as they are read."""

    def __init__(self, path: Path, warn: Warn) -> None:
        self.path = path
        self._warn = warn
        self._lock = FileLock(path / transaction.WORK / "lock")
        self._loaded: Tournament | None = None
        self._content: dict[Path, bytes] = {}  # each file as it was loaded
        self._lacks_ids = False
        self._own_columns: list[str] = []
        self._encoding: str | None = None  # of an entry list that `create` rewrites in place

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
    ) -> "Folder":
        """Make a folder.

        It may already hold `entry_list`, which the players were read from, or the `announced` settings.
        """
        folder = cls(path, warn)
        folder._refuse_occupied(entry_list, announced)
        with folder._locked():
            folder._refuse_occupied(entry_list, announced)
            held = matching(folder.path, PLAYERS) + matching(folder.path, SETTINGS)
            folder._content = {file: read_bytes(file) for file in held}
            folder._loaded, folder._lacks_ids = Tournament(announced or Settings(), ()), True
            folder._encoding = encoding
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
            rounds = {number: files[0] for number, files in round_files(self.path).items()}
            return State(
                tournament,
                dict(documents(self.path)),
                Places(self.path, self.players_path, self.settings_path, rounds),
                {number: self._content[file] for number, file in rounds.items() if file in self._content},
                has_settings=self.settings_path in self._content,
            )

    def change(self, step: Callable[[State], Outcome[T]]) -> Outcome[T]:
        with self.lock():
            before = self.read()
            outcome = step(before)
            if outcome.state is not before:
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
            self._loaded = self._read()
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
        if self._loaded is None:
            raise RuntimeError("load the folder before saving it")
        if len(tournament.rounds) > MAX_ROUNDS:
            raise LimitError(msg("A tournament can have at most {limit} rounds.", limit=MAX_ROUNDS))
        with self._locked():
            files, own_columns = self._changes(self._loaded, tournament)
            self._check_untouched(files)
            changes = {file.relative_to(self.path).as_posix(): data for file, data in files.items()}
            if changes or extra:
                transaction.commit(self.path, {**changes, **extra}, self._warn)
        self._content = {file: data for file, data in (self._content | files).items() if data is not None}
        self._loaded, self._lacks_ids, self._encoding = tournament, False, None
        self._own_columns = own_columns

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

    def _read(self) -> Tournament:
        players, settings, rounds = (
            matching(self.path, PLAYERS),
            matching(self.path, SETTINGS)[:1],
            round_files(self.path),
        )
        require_no_gaps(rounds)
        files = [*players, *settings, *(file for copies in rounds.values() for file in copies)]
        content = self._content = {file: read_bytes(file) for file in files}
        lists = [parse_entry_list(content[file], str(file), self._warn) for file in players]
        require_alike(players, [entries.players for entries in lists])
        self._lacks_ids = any(entries.lacks_ids for entries in lists)
        self._own_columns = list(lists[0].table.own_columns().values())
        roster, rival = Roster(lists[0].players), lists[0].rival_numbering()
        announced, played, faults = Settings(), [], []
        for file in settings:
            try:
                text = decode(content[file], str(file), self._warn)
                announced = parse_settings(text, str(file), roster, self._own_columns)
                announced = with_rules_files(announced, self.path, self._warn)
            except InputError as error:
                faults.append(error.message)
        for number, copies in rounds.items():
            try:
                read = [parse_round(content[f], str(f), number, roster, self._warn) for f in copies]
                require_alike(copies, [sheet.round for sheet in read])
                if rival and read[0].uses_numbers:
                    raise InputError(
                        msg(
                            "{file} gives players by number, and {entries} has no ids. If the numbers "
                            "are those under {heading!r}, head that column 'id'. "
                            "If not, add and fill in one.",
                            file=copies[0],
                            entries=players[0],
                            heading=rival,
                        )
                    )
                played.append(read[0].round)
            except InputError as error:
                faults.append(error.message)
        if faults:
            raise InputError(lines(*faults))
        for oversight in (
            *stray_files(self.path, len(rounds)),
            *idle_bans(announced, lists[0]),
            *misspelled_sections(announced, lists[0].players),
        ):
            self._warn(oversight)
        return Tournament(announced, lists[0].players, tuple(played))

    def _changes(self, old: Tournament, new: Tournament) -> tuple[dict[Path, bytes | None], list[str]]:
        """Return the files to write or delete, and the entry list's own headings after that.

        Everything is read back first, so that no command can save a folder that would not load.
        """
        content, own_columns = self._content, self._own_columns
        files: dict[Path, bytes | None] = {}
        if self._lacks_ids or new.players != old.players:
            for file in [f for f in content if PLAYERS.fullmatch(f.name)] or [self.path / "players.csv"]:
                entries = EntryList.blank(str(file))
                if file in content:
                    entries = parse_entry_list(content[file], str(file), _quiet, self._encoding)
                files[file] = data = entries.render(new.players)
                own_columns = list(parse_entry_list(data, str(file), _quiet).table.own_columns().values())
        before, after = Roster(old.players), Roster(new.players)
        # Files that name a player who was renamed or removed may no longer read.
        renamed = any(p.id not in after.by_id or after.by_id[p.id].name != p.name for p in old.players)
        renamed = renamed or any(
            len(after.alike(p.name)) > 1 for p in new.players if p.id not in before.by_id
        )

        file = next((f for f in content if SETTINGS.fullmatch(f.name)), self.path / "tournament.toml")
        text = decode(content[file], str(file), _quiet) if file in content else None
        if text is None or new.settings != old.settings:
            from swissopt.formats.settings.writer import render_settings  # tomlkit is slow to load

            files[file] = data = render_settings(text, old.settings, new.settings)
            text = data.decode()
        parse_settings(text, str(file), after, own_columns)

        stored: dict[int, list[Path]] = {}
        for file in content:
            if match := ROUND.fullmatch(file.name):
                stored.setdefault(int(match[1]), []).append(file)
        for number, round_ in enumerate(new.rounds, start=1):
            copies = stored.pop(number, [])
            if copies and not renamed and round_ == old.rounds[number - 1]:
                continue
            for file in copies or [self.path / "rounds" / f"{number:02}.csv"]:
                sheet = RoundFile.blank(str(file))
                if copies:
                    sheet = parse_round(content[file], str(file), number, before, _quiet)
                files[file] = data = sheet.render(round_, after)
                parse_round(data, str(file), number, after, _quiet)
        files.update({file: None for copies in stored.values() for file in copies})
        return {file: data for file, data in files.items() if data != content.get(file)}, own_columns

    def _check_untouched(self, files: Mapping[Path, bytes | None]) -> None:
        for file in files:
            if (read_bytes(file) if file.is_file() else None) != self._content.get(file):
                raise StorageError(
                    msg("{file} changed while this command ran, so nothing was saved. Try again.", file=file)
                )
            if any(file.with_name(name).exists() for name in (f".~lock.{file.name}#", f"~${file.name}")):
                self._warn(
                    warning(
                        "{file} seems to be open in a spreadsheet. Reload it there: saving the old copy "
                        "would undo this change.",
                        file=file,
                    )
                )


class _UnwritableError(StorageError):
    """The lock cannot be made, which stops a writer but not a reader."""
