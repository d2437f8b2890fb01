"""The process that does the desk's long work. `desk.work` starts it, and sends it pickled calls."""

import os
import pickle
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO


def serve() -> None:
    # The pipes leave the standard streams, where a stray print would spoil an answer.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    questions: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(incoming, questions), daemon=True).start()
    for slow_to_load in ("swissopt.api.rounds", "swissopt.solver.cp_sat"):
        import_module(slow_to_load)
    while True:
        pickle.dump(_answer(questions.get()), outgoing)
        outgoing.flush()


def _listen(incoming: BinaryIO, questions: SimpleQueue[bytes]) -> None:
    """The pipe closes however the desk ends, and this process then ends even in the middle of a solve."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            questions.put(pickle.load(incoming))
    os._exit(0)


def _answer(question: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(question)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        # An error goes in parts, since pickle would call its constructor with the wrong arguments.
        return pickle.dumps((None, (type(error), error.args, vars(error))))


if __name__ == "__main__":
    serve()
