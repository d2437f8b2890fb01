"""Slow work shows a line on a terminal, which leaves no trace and never reaches a pipe."""

import io
import json
import sys
import threading

import pytest

from swissopt import cli
from swissopt.api import audit
from swissopt.commands.terminal import progress_line
from swissopt.commands.terminal.asking import agrees
from swissopt.commands.terminal.console import note, with_progress
from swissopt.commands.terminal.progress_line import LINE
from swissopt.commands.trf_engine import generator
from swissopt.commands.trf_engine.program import run_engine
from swissopt.formats.folder.store import Folder
from swissopt.models.messages import Voice, msg, verbatim
from swissopt.models.players import Player
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self._changed = threading.Condition()

    def isatty(self):
        return True

    def write(self, text):
        with self._changed:
            self._changed.notify_all()
            return super().write(text)

    def screen(self):
        """The lines as a person sees them, after each carriage return has drawn over what was there."""
        lines = []
        for line in self.getvalue().split("\n"):
            seen = ""
            for part in line.split("\r"):
                seen = part + seen[len(part) :]
            lines.append(seen.rstrip())
        return lines

    def wait_for(self, text):
        with self._changed:
            assert self._changed.wait_for(lambda: text in self.screen()[-1], timeout=60)


@pytest.fixture
def attach(monkeypatch):
    """pytest replaces standard error as a test begins, so the test itself attaches the terminal."""
    monkeypatch.setattr(progress_line, "_PATIENCE", 0)
    monkeypatch.setattr(progress_line, "_TICK", 0.001)

    def attached():
        monkeypatch.setattr(sys, "stderr", Terminal())
        return sys.stderr

    return attached


def held_until(terminal, text, function):
    def slow(*arguments):
        terminal.wait_for(text)
        return function(*arguments)

    return slow


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_slow_command_shows_the_line_in_the_folders_language_and_its_json_stays_clean(
    attach, monkeypatch, capsys, tmp_path, language
):
    line = msg("Still working ({time}). Ctrl-C stops it.", time="|")
    text = Voice(language=language).say(line).partition("|")[0]
    terminal, players = attach(), (Player("1", "Ann"), Player("2", "Bob"))
    Folder.create(tmp_path, Tournament(Settings(rounds=1, language=language), players), print)
    monkeypatch.setattr(audit, "check", held_until(terminal, text, audit.check))
    cli.main(["check", str(tmp_path), "--json"], standalone_mode=False)
    assert json.loads(capsys.readouterr().out)
    assert text in terminal.getvalue()
    assert terminal.screen() == [""]


def test_the_engine_shows_the_line_and_wipes_it_on_ctrl_c(attach, monkeypatch, tmp_path):
    def interrupted(*_):
        raise KeyboardInterrupt

    terminal = attach()
    monkeypatch.setattr(generator, "generate_file", held_until(terminal, "Still working", interrupted))
    assert run_engine(["--dutch", "-g", "-o", str(tmp_path / "event.trf")]) == 130
    assert terminal.screen() == [""]


def test_counted_work_shows_how_far_it_is_and_a_note_gets_a_line_of_its_own(attach):
    terminal = attach()
    with LINE.watching(Voice().say):
        for done in with_progress(range(3), verbatim("Counting")):
            terminal.wait_for(f"Counting: {done} of 3, about " if done else "Still working")
            note(verbatim(f"Note {done}"))
    assert terminal.screen() == ["Note 0", "Note 1", "Note 2", ""]


def test_a_question_is_not_drawn_over(attach, monkeypatch):
    class Hesitant:
        def readline(self):
            threading.Event().wait(0.05)
            seen.extend(terminal.screen())
            return "y\n"

    terminal, seen = attach(), []
    monkeypatch.setattr(sys, "stdin", Hesitant())
    with LINE.watching(Voice().say):
        terminal.wait_for("Still working")
        assert agrees(verbatim("Save?"))
    assert seen == ["Save? [y/N]"]


def test_the_line_never_wraps(attach):
    terminal = attach()
    with LINE.watching(lambda _: "x" * 500):
        terminal.wait_for("x")
        assert terminal.screen() == ["x" * 79]


def test_quick_work_shows_nothing(attach, monkeypatch):
    terminal = attach()
    monkeypatch.setattr(progress_line, "_PATIENCE", 3600)
    with LINE.watching(Voice().say):
        threading.Event().wait(0.05)
    assert terminal.getvalue() == ""


def test_a_pipe_gets_nothing(attach):
    pipe = attach()
    pipe.isatty = lambda: False
    with LINE.watching(Voice().say):
        threading.Event().wait(0.05)
    assert pipe.getvalue() == ""
