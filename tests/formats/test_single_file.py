"""Outputs that are not plain files: open descriptors, pipes, devices and links."""

import os
from pathlib import Path

import pytest

from swissopt.formats.single_file import replacing, write_file
from swissopt.models.errors import StorageError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs /dev/fd, named pipes and links")


def test_a_descriptor_is_added_to_and_its_file_is_not_replaced(tmp_path):
    log, link = tmp_path / "log", tmp_path / "link"
    log.write_text("before\n")
    with log.open("ab") as held:
        name = Path(f"/dev/fd/{held.fileno()}")
        link.symlink_to(name)
        write_file(name, "one\n")
        write_file(link, "two\n")
        with replacing(name) as file:
            file.write(b"three\n")
    assert log.read_text() == "before\none\ntwo\nthree\n"
    assert sorted(tmp_path.iterdir()) == [link, log]


def test_a_named_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, "pairs")
        assert reader.read() == b"pairs"
    assert pipe.is_fifo()


def test_a_link_stays_and_its_target_is_written(tmp_path):
    (link := tmp_path / "link").symlink_to("target")
    for text in ("new", "replaced"):
        write_file(link, text)
        assert link.is_symlink() and (tmp_path / "target").read_text() == text


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StorageError, match="could not be written"):
        write_file(tmp_path, "pairs")
