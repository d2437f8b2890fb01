"""Keeping Ctrl-C from passing for a fault. The engine needs this too, so it does not load click."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def ctrl_c_recognized() -> Iterator[None]:
    """Turn any error that follows Ctrl-C back into KeyboardInterrupt.

    A compiled library that is interrupted while it loads, as OR-Tools can be, raises ImportError instead.
    """
    pressed = False

    def press(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    # A program that runs in the background was told to ignore Ctrl-C, and that must stay so.
    heeds = (
        current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if heeds:
        signal.signal(signal.SIGINT, press)
    try:
        yield
    except Exception as error:
        if pressed:
            raise KeyboardInterrupt from error
        raise
    finally:
        if heeds:
            signal.signal(signal.SIGINT, signal.default_int_handler)
