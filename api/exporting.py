"""Files for other organizations' programs: the US Chess rating report, and a round's PGN headers."""

from collections.abc import Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from swissopt.formats.single_file import replacing, write_file
from swissopt.formats.store import Outcome, Store
from swissopt.models.errors import StorageError
from swissopt.models.messages import Message, msg
from swissopt.reports.exports.destinations import require_destination
from swissopt.reports.exports.pgn import GameHeaders, game_headers
from swissopt.reports.exports.uschess import UsChessReport, us_chess_report


def export_uschess(
    store: Store, folder: Path | None = None, *, provisional: bool = False
) -> Outcome[UsChessReport]:
    """Return the three files of a US Chess rating report, and write them into `folder`."""
    state, messages = store.read(), list[Message]()
    report = us_chess_report(state, provisional, date.today(), messages.append)
    if folder:
        _write_together(folder, report.files)
    return Outcome(state, report, tuple(messages))


def _write_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """The files refer to each other, so none replaces an earlier one until all are drafted."""
    for name in files:
        require_destination(folder / name, ".dbf")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            msg(
                "The folder {path} could not be made: {reason}. Choose another.",
                path=folder,
                reason=error.strerror,
            )
        ) from error
    with ExitStack() as drafts:
        for name, data in files.items():
            draft = drafts.enter_context(replacing(folder / name))
            draft.write(data)
            draft.flush()


def export_pgn(
    store: Store, path: Path | None = None, *, round: int | None = None, section: str | None = None
) -> Outcome[GameHeaders]:
    """Return a round's games as PGN without moves, and write them to `path`."""
    state = store.read()
    headers = game_headers(state.tournament, round, section)
    if path:
        require_destination(path, ".pgn")
        write_file(path, headers.text)
    return Outcome(state, headers)
