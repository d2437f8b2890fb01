"""An event in memory that does through the Python API whatever a command did to a folder."""

import json
from collections import defaultdict

import swissopt

_METHODS = {"solve-round": "pair", "return": "return_player", "add-player": "add_player", "result": "record"}
_SWITCHES = ("--house", "--force", "--cancel", "--dry-run", "--yes", "--json")
_REPEATED = ("absent", "arrive", "started")


class Twin:
    def __init__(self, players, **settings):
        self.event = swissopt.new_tournament(players, warn=lambda _: None, **settings)

    def follow(self, command, words, typed, printed):
        """Make the call that matches a command, and return the exit code that goes with its end."""
        operands, options = _parsed(words)
        wants_json = options.pop("json", False)
        options.pop("yes", None)
        try:
            if typed:
                latest = self.event.pairings()
                boards = latest[latest["result"] == ""]["board"]
                self.event.record_many(dict(zip(boards, typed.split(), strict=True)))
                return 0
            answer = getattr(self.event, _METHODS.get(command, command.replace("-", "_")))(
                *operands, **options
            )
        except swissopt.SwissoptError as error:
            return error.exit_code
        if command == "check" and wants_json:
            assert _findings(answer) == _findings(json.loads(printed))
        return 0

    def require_same_as(self, folder):
        saved = swissopt.open_tournament(folder, warn=lambda _: None)
        for table in ("players", "history", "standings"):
            assert getattr(self.event, table)().equals(getattr(saved, table)()), table


def _parsed(words):
    operands, options, repeated = [], {}, defaultdict(list)
    words = iter(words)
    for word in words:
        name = word.removeprefix("--").replace("-", "_")
        if not word.startswith("--"):
            operands.append(word)
        elif name in _REPEATED:
            repeated[name].append(next(words))
        else:
            options[name] = word in _SWITCHES or next(words)
    return operands, options | repeated


def _findings(report):
    return report["reproduced"], [(f["level"], f["kind"], f["round"]) for f in report["findings"]]
