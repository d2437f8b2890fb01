"""A suggested command reaches the program word for word, in each real shell that this machine has."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from swissopt.commands.terminal.quoting import program_path, shell_word, windows_word

WORDS = [
    *[
        "club night",
        "Anna's open",
        "Κύπελλο Αθηνών",
        "R&B",
        "a|b",
        "a<b>c",
        "a^b",
        "a;b",
        "a,b",
        "(x)",
        "{x}",
    ],
    *["@home", "#1", "007", "1/2-1/2", "--", "-x", "-x.y", "-x:y", "--name=-a b", "--name=-a$b", "wow!"],
    *["US$5", "$HOME", "$5 open", "5$", "a $(b) c", "a$$b", "a ${b}", "1 $x", "a $", "a$?"],
    *["50%", "%PATH%", "top 10% & %OS% too", "%", "a%$b"],
    *['Bob "Rook" Lee', 'a" & echo "b', '"'],
    *["C:\\My Events\\open", "C:\\$x\\a b", "C:\\a b\\%OS%", "a b\\", "..\\a b"],
]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"

on_windows = pytest.mark.skipif(os.name != "nt", reason="needs cmd.exe")


@pytest.fixture
def echo(tmp_path, monkeypatch):
    """The start of a command that prints the rest of its words."""
    monkeypatch.chdir(tmp_path)
    Path("words.py").write_text(ECHO)
    return f"{shell_word(program_path(sys.executable))} words.py "


def heard(command, **options):
    return json.loads(subprocess.check_output(command, stdin=subprocess.DEVNULL, **options))


def test_the_system_shell_passes_each_word_on(echo):
    """That is cmd.exe on Windows, and sh elsewhere."""
    assert heard(echo + " ".join(map(shell_word, WORDS)), shell=True) == WORDS


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell 7")
def test_powershell_passes_each_word_on(echo):
    words = [*WORDS, "a`nb", "a`", "a”; echo “b"]
    Path("line.ps1").write_text(echo + " ".join(map(windows_word, words)), encoding="utf-8-sig")
    assert heard(["pwsh", "-NoProfile", "-File", "line.ps1"]) == words


def test_ordinary_words_are_spelled_as_a_person_would():
    words = ["open", "C:\\events\\open", "--round", "club night", "R&B"]
    assert " ".join(map(windows_word, words)) == 'open C:\\events\\open --round "club night" "R&B"'


@on_windows
@pytest.mark.parametrize("place", [".", "My Chess"])
def test_a_program_under_a_folder_with_a_space_is_named_without_quotes(tmp_path, monkeypatch, place):
    program = tmp_path / "My Chess" / "tools" / "hello.bat"
    program.parent.mkdir(parents=True)
    program.write_text("@echo 7")
    monkeypatch.chdir(tmp_path / place)
    name = program_path(str(program))
    assert shell_word(name) == name
    assert heard(name, shell=True) == 7
