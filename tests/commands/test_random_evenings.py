"""Random evenings with every operation, on a folder and in memory, followed on a paper model."""

import json
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from support.desk import SWISS_RULES, files_in, rows_of
from support.evening_model import BYE_ROWS, PLAYED, POINTS, Entry, Evening, Sheet
from support.twin import Twin

from swissopt.cli import main

RESULTS = [*PLAYED * 3, *filter(None, POINTS)]


class Evenings(RuleBasedStateMachine):
    """Hypothesis draws a seed for each step; fixed odds then keep most steps possible and evenings moving."""

    def __init__(self, rules, tally):
        super().__init__()
        self.rule_set, self.tally = rules, tally
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name) / "event"

    def teardown(self):
        self.scratch.cleanup()

    def run(self, command, *words, ok=None, codes=(0, 3), typed=None):
        """Run a command and return whether it was accepted, which `ok` predicts unless it is None."""
        before = files_in(self.folder)
        line = [command, str(self.folder), *map(str, words)]
        self.last = outcome = CliRunner().invoke(main, line, input=typed, catch_exceptions=False)
        note(f"{command} {' '.join(line[2:])} {typed or ''!r} -> {outcome.exit_code}")
        accepted = outcome.exit_code == 0
        assert outcome.exit_code in codes, outcome.output
        assert ok in (None, accepted), outcome.output
        assert "fault in swissopt" not in outcome.output
        if not accepted or command in ("status", "check", "standings") or "--dry-run" in words:
            assert files_in(self.folder) == before
        if command != "init":
            assert self.twin.follow(command, line[2:], typed, outcome.stdout) == outcome.exit_code
        self.tally[command, accepted] += 1
        return accepted

    def sheet(self, number):
        return Sheet.of(rows_of(self.folder / "rounds" / f"{number:02}.csv"))

    @initialize(dice=st.randoms(use_true_random=True))
    def open_the_doors(self, dice):
        self.sections = dice.choice([[""], ["Open", "Junior"]])
        size, length = dice.randint(4, 9) * len(self.sections), dice.randint(3, 6)
        entries = {str(n): Entry(f"Player {n}", dice.choice(self.sections)) for n in range(1, size + 1)}
        self.sections = sorted({entry.section for entry in entries.values()})
        self.model = Evening(
            length, entries, sorted(dice.sample(range(1, 7), 4)), dice.randint(1, 2), self.rule_set
        )
        rows = [f"{entry.name},{dice.randrange(1000, 2200)},{entry.section}" for entry in entries.values()]
        entry_list = self.folder.with_name("entries.csv")
        entry_list.write_text("\n".join(["name,rating,section", *rows]))
        options = ["--rounds", length, "--rules", self.rule_set, "--first-color", "white"]
        self.run("init", "--players", entry_list, *options, ok=True)
        policy = f"bye_rounds = {self.model.bye_rounds}\nmax_byes = {self.model.max_byes}\n"
        policy += dice.choice(["", "look_ahead = true\n"])
        with (self.folder / "tournament.toml").open("a") as file:
            file.write(policy)
        note(f"{rows} {options} {policy}")
        players = rows_of(entry_list)
        self.twin = Twin(
            players, rounds=length, rules=self.rule_set, first_color="white", **tomllib.loads(policy)
        )

    @rule(dice=st.randoms(use_true_random=True))
    def step(self, dice):
        during = [self.repair] * 4 + [self.result] * 2 + [self.unpair] + [self.finish_round] * 5
        between = [self.solve_round] * 7 + [self.fix] * 2
        always = [self.add_player, self.withdraw, self.come_back, self.bye, self.bye, self.fix, self.cancel]
        always += [self.solve_round, self.result, dice.choice([self.unpair, self.repair])]
        always.append(dice.choice([self.adjust, self.set_table, self.move]))
        before = files_in(self.folder)
        dice.choice(always + (during if self.model.in_play else between))(dice)
        if files_in(self.folder) != before:
            self.compare()

    def compare(self):
        model = self.model
        self.twin.require_same_as(self.folder)
        names = {row["id"]: row["name"] for row in rows_of(self.folder / "players.csv")}
        assert names == {player: entry.name for player, entry in model.entries.items()}
        assert [self.sheet(n) for n in range(1, model.coming)] == model.sheets
        assert not (self.folder / "rounds" / f"{model.coming:02}.csv").exists()
        self.run("standings", "--json", ok=True)
        rows = json.loads(self.last.stdout)["players"]
        assert sorted((row["id"], row["score"]) for row in rows) == sorted(model.scores().items())
        self.run("status", ok=True)
        self.run("check", "--json", ok=True)

    def someone(self, dice):
        return dice.choice(list(self.model.entries))

    def some_round(self, dice):
        return max(1, self.model.coming + dice.choice([0, 0, 0, 0, 0, 1, 2, -1]))

    def add_player(self, dice):
        model, player = self.model, str(len(self.model.entries) + 1)
        twin, first = dice.random() < 0.1, model.coming - model.in_play
        name = "Player 1" if twin else f"Player {player}"
        entry = Entry(name, dice.choice(self.sections), first, house=dice.random() < 0.3)
        options = ["--rating", dice.randrange(2500), "--section", entry.section, *["--house"] * entry.house]
        if self.run("add-player", name, *options, ok=not twin and first <= model.length):
            model.entries[player] = entry

    def withdraw(self, dice):
        model, player = self.model, self.someone(dice)
        entry, after = model.entries[player], model.coming - dice.choice([1, 1, 0])
        if after < model.coming:
            accepted = self.run("withdraw", player, ok=entry.last is None or entry.last > after)
        else:
            accepted = self.run("withdraw", player, "--after", after, ok=after <= model.length)
        if accepted:
            entry.last = after
            model.fixed = {
                k: force for k, force in model.fixed.items() if k[0] <= after or player not in k[1:]
            }

    def come_back(self, dice):
        away = [player for player, entry in self.model.entries.items() if entry.last is not None]
        player = dice.choice([*away, self.someone(dice)])
        if self.run("return", player, ok=player in away):
            entry, sheets = self.model.entries[player], self.model.sheets
            for number in range(entry.last + 1, self.model.coming):
                if player not in sheets[number - 1].byes:
                    entry.byes.pop(number, None)
            entry.last = None

    def bye(self, dice):
        model, player, number = self.model, self.someone(dice), self.some_round(dice)
        kind, force = dice.choice([*BYE_ROWS, "half", "allocated"]), dice.random() < 0.3
        if number < model.coming:
            self.past_bye(player, number, "--kind", kind, *["--force"] * force)
            return
        entry, fixed = model.entries[player], model.fixed_with(player, number)
        ok = model.coming <= number <= model.length and entry.entered(number) and not (fixed and fixed[2])
        if kind == "allocated":
            ok = None if ok and (force or not model.repeats(player, None, number)) else False
        else:
            ok = ok and (force or kind == "zero" or model.within_policy(player, number))
        if self.run("bye", player, "--round", number, "--kind", kind, *["--force"] * force, ok=ok):
            model.fixed.pop(fixed, None)
            entry.byes.pop(number, None)
            if kind == "allocated":
                model.fixed[number, player, None] = force
            else:
                entry.byes[number] = BYE_ROWS[kind]

    def past_bye(self, player, number, *words):
        """A round that was paired without a player can still give or lose points, and no board changes."""
        old = self.model.sheets[number - 1]
        if self.run("bye", player, "--round", number, *words, ok=False if player in old.paired else None):
            new = self.model.sheets[number - 1] = self.sheet(number)
            assert new.tables == old.tables
            assert {**new.byes, player: None} == {**old.byes, player: None}
            row = next(row for row in rows_of(self.folder / "players.csv") if row["id"] == player)
            self.model.entries[player].first = int(row.get("first_round") or 1)
            self.model.entries[player].byes.pop(number, None)

    def fix(self, dice):
        model, number, force = self.model, self.some_round(dice), dice.random() < 0.4
        white, black = dice.sample(list(model.entries), 2)
        one, other = model.entries[white], model.entries[black]
        old = model.fixed_with(white, number)
        ok = (
            model.coming <= number <= model.length
            and one.expected(number)
            and other.expected(number)
            and one.section == other.section
            and old == model.fixed_with(black, number)
            and (force or not model.repeats(white, black, number))
        )
        # The model knows nothing of colors, which may also bar a board that is not forced.
        ok = None if ok and not force and number > 1 else ok
        if self.run("fix", white, black, "--round", number, *["--force"] * force, ok=ok):
            model.fixed.pop(old, None)
            model.fixed[number, white, black] = force

    def adjust(self, dice):
        player, points = self.someone(dice), dice.choice([-0.5, 0.5, 1])
        if self.run("adjust", player, points, "--reason", "as ruled"):
            self.model.entries[player].bonus += points

    def set_table(self, dice):
        """No two players get the same table here, and all are above the boards in use."""
        player = self.someone(dice)
        if self.run("set-table", player, 100 + int(player), ok=True):
            self.model.entries[player].table = 100 + int(player)

    def move(self, dice):
        model, player, section = self.model, self.someone(dice), dice.choice(self.sections)
        entry = model.entries[player]
        if sum(other.section == entry.section for other in model.entries.values()) < 2:
            return
        has_played = any(player in sheet.paired for sheet in model.sheets)
        if self.run("move", player, section, ok=False if has_played else None):
            entry.section = section
            model.fixed = {key: force for key, force in model.fixed.items() if player not in key[1:]}

    def cancel(self, dice):
        model = self.model
        byes = [(n, player, None) for player, entry in model.entries.items() for n in entry.byes]
        if byes or model.fixed:
            self.take_back(*dice.choice([*byes, *model.fixed]))

    def take_back(self, number, white, black):
        words = ["bye", white] if black is None else ["fix", black, white]
        if number < self.model.coming and black is None:
            self.past_bye(white, number, "--cancel")
        elif self.run(*words, "--round", number, "--cancel", ok=number >= self.model.coming):
            self.model.fixed.pop((number, white, black), None)
            self.model.entries[white].byes.pop(number, None)

    def solve_round(self, dice):
        model, number = self.model, self.model.coming
        sizes, fixed = model.section_sizes(number), [key for key in model.fixed if key[0] == number]
        if model.in_play or number > model.length or max(sizes.values(), default=0) < 2:
            self.run("solve-round", ok=False)
            return
        dry_run = dice.random() < 0.1
        if not self.run("solve-round", *["--dry-run"] * dry_run, codes=(0, 1, 3) if fixed else (0, 1)):
            for key in fixed:
                self.take_back(*key)
        elif not dry_run:
            sheet = self.sheet(number)
            model.require_legal(sheet.tables, number)
            assert len(sheet.open_boards) == len(sheet.games)
            sections = Counter(model.entries[player].section for player in sheet.paired)
            assert sections == {section: size for section, size in sizes.items() if size > 1}
            for player, entry in model.entries.items():
                due = entry.expected(number) and sizes[entry.section] > 1
                assert (player in sheet.paired) == due or (entry.house and due)
                if entry.entered(number) and number in entry.byes:
                    assert sheet.byes[player] == entry.byes[number]
            assert all(key[1:] in sheet.tables for key in fixed if sizes[model.entries[key[1]].section] > 1)
            for board, (*players, _) in sheet.games.items():
                tables = {model.entries[player].table for player in players} - {None}
                assert board in tables if tables else board < 100
            model.sheets.append(sheet)

    def result(self, dice):
        if not self.model.sheets:
            self.run("result", 1, "1-0", ok=False)
            return
        number = dice.choice([len(self.model.sheets), dice.randint(1, len(self.model.sheets))])
        games, result = self.model.sheets[number - 1].games, dice.choice(RESULTS)
        board = dice.choice([*games, 99])
        if self.run("result", board, result, "--round", number, ok=board in games):
            games[board][2] = result

    def finish_round(self, dice):
        sheet = self.model.sheets[-1]
        results = {board: dice.choice(RESULTS) for board in sheet.open_boards}
        self.run("result", typed="".join(f"{result}\n" for result in results.values()), ok=True)
        for board, result in results.items():
            sheet.games[board][2] = result

    def unpair(self, dice):
        sheets = self.model.sheets
        if self.run("unpair", ok=bool(sheets) and len(sheets[-1].open_boards) == len(sheets[-1].games)):
            sheets.pop()

    def repair(self, dice):
        model, number = self.model, len(self.model.sheets)
        if not number:
            self.run("repair", "--yes", ok=False)
            return
        old = model.sheets[-1]
        started = [board for board in old.open_boards if dice.random() < 0.25]
        absent = [player for player in sorted(old.paired) if dice.random() < 0.12]
        arrive = [player for player in model.entries if player not in old.paired and dice.random() < 0.4]
        options = {"--absent": absent, "--arrive": arrive, "--started": started}
        words = [word for option, values in options.items() for value in values for word in (option, value)]
        staying = {board: game for board, game in old.games.items() if board in started or game[2] in PLAYED}
        impossible = any(player in game[:2] for game in staying.values() for player in absent)
        if not self.run("repair", *words, "--yes", ok=False if impossible else None, codes=(0, 1, 3)):
            return
        for entry in (model.entries[player] for player in arrive):
            entry.first = min(entry.first, number)
            entry.last = entry.last if entry.entered(number) else None
            entry.byes.pop(number, None)
        new = model.sheets[-1] = self.sheet(number)
        assert all(new.games[board] == game for board, game in staying.items())
        assert not new.paired & set(absent)
        model.require_legal([table for table in new.tables if table not in old.tables], number)


def play(rules, evenings, steps, start):
    tally = Counter()
    limits = settings(
        max_examples=evenings,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(start)(lambda: Evenings(rules, tally)), settings=limits)
    return tally


@pytest.mark.parametrize("rules", SWISS_RULES)
def test_a_few_evenings(rules):
    tally = play(rules, evenings=2, steps=30, start=SWISS_RULES.index(rules))
    assert tally["solve-round", True] >= 3


@pytest.mark.long
@pytest.mark.parametrize("rules", SWISS_RULES)
def test_many_evenings(rules):
    tally = play(rules, evenings=20, steps=50, start=20 + SWISS_RULES.index(rules))
    for command in (
        "solve-round",
        "result",
        "add-player",
        "withdraw",
        "return",
        "bye",
        "fix",
        "repair",
        "unpair",
        "move",
    ):
        assert tally[command, True], f"{command} was never accepted"
        assert tally[command, False], f"{command} was never refused"
