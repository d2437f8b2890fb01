"""A small tournament, driven through the commands."""

import json

from swissopt.formats.folder.store import Folder

NAMES = ["Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Theta", "Iota", "Kappa", "Lambda", "Mu", "Nu"]


class Evening:
    """Player n has the id n and the nth rating. With eight, round 1 is 1-5, 6-2, 3-7 and 8-4."""

    def __init__(self, run, path, rules, players=8, rounds=5, **columns):
        """Each of `columns` maps ids to what they have in that column."""
        self.run, self.path = run, path
        path.mkdir()
        rows = [["id", "name", "rating", *columns]]
        for n, name in enumerate(NAMES[:players], start=1):
            rows.append([str(n), name, str(2300 - 50 * n), *(c.get(n, "") for c in columns.values())])
        (path / "players.csv").write_text("".join(",".join(row) + "\n" for row in rows))
        (path / "tournament.toml").write_text(
            f'rules = "{rules}"\nrounds = {rounds}\nfirst_color = "white"\n'
        )
        self.folder = Folder(path, lambda _: None)

    def __call__(self, command, *words, **options):
        return self.run(command, self.path, *words, **options)

    def json(self, command, *words, **options):
        return json.loads(self(command, *words, "--json", **options).stdout)

    def load(self):
        return self.folder.load()

    def boards(self):
        return {game.board: (game.white, game.black) for game in self.load().rounds[-1].games}

    def byes(self):
        return {bye.player: bye.kind.value for bye in self.load().rounds[-1].byes}

    def finish(self):
        for game in self.load().rounds[-1].open_games:
            self("result", game.board, "1-0")

    def play(self, rounds):
        for _ in range(rounds):
            self("solve-round")
            self.finish()

    def edit(self, name, old, new):
        text = (self.path / name).read_text()
        assert old in text
        (self.path / name).write_text(text.replace(old, new, 1))

    def append(self, name, text):
        (self.path / name).parent.mkdir(exist_ok=True)
        with (self.path / name).open("a") as file:
            file.write(text)

    def findings(self, code=0):
        return {(f["level"], f["kind"], f["round"]) for f in self.json("check", code=code)["findings"]}
