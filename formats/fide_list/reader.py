"""Open a rating list, whatever it comes in, and say what is wrong with one that cannot be read."""

import codecs
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, cast

from swissopt.formats.fide_list.fields import DamageError
from swissopt.formats.fide_list.sieve import Sieve
from swissopt.formats.fide_list.txt import TxtList
from swissopt.formats.fide_list.xml_list import XmlList
from swissopt.formats.problems import located
from swissopt.models.errors import InputError, LimitError, StorageError
from swissopt.models.messages import msg, sentences
from swissopt.models.rating_lists import Listed, Speed

MAX_LIST_BYTES = 1_500_000_000  # the largest list, the combined one as XML, unpacks to about 860 MB

_REMEDY = msg("Download the list from FIDE again, and give the file as it comes.")


class RatingList(NamedTuple):
    file: Path
    is_combined: bool  # whether it has all three ratings
    named: Speed | None  # a single list shows its kind only in its file's name
    players: Callable[[Sieve], Iterator[Listed]]  # can be called once


@contextmanager
def open_list(file: Path) -> Iterator[RatingList]:
    with _failures_named(file), ExitStack() as stack:
        stream: io.BufferedReader | zipfile.ZipExtFile = stack.enter_context(file.open("rb"))
        name, size = file.name, file.stat().st_size
        if stream.peek(2).startswith(b"PK"):
            archive = stack.enter_context(zipfile.ZipFile(stream))
            member = _only_member(archive)
            # zipfile unpacks no more than the size that a member declares, so that size can be trusted.
            name, size = member.filename, member.file_size
            stream = cast(zipfile.ZipExtFile, stack.enter_context(archive.open(member)))
        _require_size(file, size)
        is_xml = stream.peek(64).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<")
        content = XmlList(stream) if is_xml else TxtList(stream)
        named = [speed for speed in Speed if speed in f"{name} {file.name}".lower()]
        yield RatingList(file, content.is_combined, named[0] if len(named) == 1 else None, content.players)


@contextmanager
def _failures_named(file: Path) -> Iterator[None]:
    try:
        yield
    except DamageError as error:
        raise InputError(located(str(file), error.line, sentences(error.message, _REMEDY))) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        problem = msg("The zip is damaged or incomplete.")
        raise InputError(located(str(file), 0, sentences(problem, _REMEDY))) from None
    except OSError as error:
        if not file.is_file():
            raise InputError(
                msg("There is no file {file}. Give FIDE's rating list as zip, TXT or XML.", file=file)
            ) from None
        raise StorageError(msg("{file} cannot be read: {cause}.", file=file, cause=error.strerror)) from None


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [m for m in archive.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX/")]
    if len(files) != 1:
        raise DamageError(msg("The zip holds {count} files, and a rating list is one.", count=len(files)))
    # zipfile unpacks the other methods without a bound on memory. The lowest flag marks encryption.
    if files[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or files[0].flag_bits & 1:
        raise DamageError(msg("The zip has a password or an unusual compression."))
    return files[0]


def _require_size(file: Path, size: int) -> None:
    if size > MAX_LIST_BYTES:
        problem = msg(
            "{file} holds {size:,} MB unpacked, and a rating list can have at most {most:,} MB.",
            file=file,
            size=-(-size // 10**6),
            most=MAX_LIST_BYTES // 10**6,
        )
        raise LimitError(sentences(problem, _REMEDY))
