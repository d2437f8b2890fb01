"""Spell the words of a suggested command for the shell into which it will be pasted.

Nothing tells a program whether it runs in cmd.exe or in PowerShell, so on Windows one spelling serves both.
"""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

_PLAIN = re.compile(r"[\w\-.:=/]+")
# PowerShell splits a word such as -x.y in two, so that is not plain.
_PLAIN_ON_WINDOWS = re.compile(r"--[\w\-.:=/\\]*|-[\w\-]*|[\w./\\][\w\-.:=/\\~]*")
# Even within quotes, PowerShell fills in $name and cmd.exe fills in %name%. Backslashes stay outside
# the quotes too, here and at the end of a word, since they would escape the closing one.
_SIGN = re.compile(r"(\\*[$%])")


def shell_word(word: str) -> str:
    if os.name == "nt":
        return windows_word(word)
    return word if _PLAIN.fullmatch(word) else shlex.quote(word)


def windows_word(word: str) -> str:
    """Quote a word so that cmd.exe and PowerShell both pass it on as it is.

    A sign that a shell would act on stands between two quoted parts, where no variable's name follows it:
    US$5 is written US$"5". PowerShell joins such parts only if the word does not begin with a quote.
    """
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    body = word.rstrip("\\")
    first, *rest = _SIGN.split(body)
    if not rest and body == word:
        return _in_quotes(word)
    bare = plain.group().rstrip("\\") if (plain := _PLAIN_ON_WINDOWS.match(first)) else ""
    start = first if first == bare else bare + _in_quotes(first.removeprefix(bare))
    parts = (sign + _in_quotes(text) for sign, text in zip(rest[::2], rest[1::2], strict=True))
    return start + "".join(parts) + word.removeprefix(body)


def _in_quotes(text: str) -> str:
    """A backtick or a curly quote has no common spelling. Doubled, it is right in PowerShell and harmless."""
    text = re.sub(r'(\\+)(?=")', r"\1\1", text)
    return '"' + re.sub('["`“”„]', r"\g<0>\g<0>", text) + '"'


def program_path(path: str) -> str:
    """Return a name of the program that needs no quotes, if it has one.

    PowerShell takes a quoted first word for text and not for a program, and its remedy, a leading &, is an
    error in cmd.exe.
    """
    names = [path]
    if sys.platform == "win32" and not _PLAIN_ON_WINDOWS.fullmatch(path):
        with suppress(ValueError):  # there is no relative path to another drive
            names.append(f".\\{os.path.relpath(path)}")
        names.append(_short_path(Path(path)))
    return next((name for name in names if shell_word(name) == name), path)


def _short_path(path: Path) -> str:
    """Return the path with its folders in their short form, such as PROGRA~1, where the drive keeps one."""
    import ctypes

    folder = ctypes.create_unicode_buffer(32768)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(str(path.parent), folder, len(folder))
    return str(Path(folder.value or path.parent, path.name))
