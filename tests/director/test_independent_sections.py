"""Sections run on their own: each gives what it would give alone, at any pace."""

import random

import pytest

import swissopt

QUIET = {"warn": lambda _: None, "first_color": "white"}
RESULTS = ["1-0", "0-1", "draw"] * 4 + ["1F-0F"]
GAME = ["round", "white", "black", "result"]


def entrants(section, size, first_id, dice=None):
    ratings = (dice or random.Random(size)).sample(range(800, 2200), size)
    return [
        {"id": first_id + n, "name": f"{section} player {n}", "rating": rating, "section": section}
        for n, rating in enumerate(ratings)
    ]


def two_sections(**own):
    return swissopt.new_tournament(
        entrants("A", 8, 1) + entrants("B", 8, 101), rounds=4, sections=own, **QUIET
    )


def finish(event, section=None):
    sheet = event.pairings(section=section)
    event.record_many(sheet[sheet["result"] == ""].assign(result="1-0"))


def boards(sheet, section):
    return list(sheet[sheet["section"] == section]["board"].dropna())


def random_settings(dice):
    rules = dice.choice(["club", "fide-dutch", "us-chess", "round-robin", "knockout"])
    own = {"rules": rules}
    if rules not in ("round-robin", "knockout"):
        own["rounds"] = dice.randint(2, 4)
        own |= dice.choice(
            [{}, {"points": {"win": 3, "draw": 1}}, {"tiebreaks": ["SB", "BH"]}, {"acceleration": "baku"}]
        )
    return own


class Twins:
    """One section of the whole event, and the same section as an event of its own."""

    def __init__(self, name, players, own, whole, dice):
        self.name, self.whole, self.dice = name, whole, dice
        self.alone = swissopt.new_tournament([{**p, "section": ""} for p in players], **own, **QUIET)
        self.ids, self.is_swiss = [str(p["id"]) for p in players], "rounds" in own
        self.results = ["1-0", "0-1"] if own["rules"] == "knockout" else RESULTS

    def both(self, method, *arguments, scoped=False, **options):
        """Make a call on each event. Both must take it, or both refuse it in the same way."""
        ends = []
        for event, more in ((self.alone, {}), (self.whole, {"section": self.name} if scoped else {})):
            try:
                getattr(event, method)(*arguments, **options, **more)
                ends.append(None)
            except swissopt.SwissoptError as error:
                ends.append(error.exit_code)
        assert ends[0] == ends[1], (method, arguments, options)

    def enter(self, number, white, result):
        for event in (self.alone, self.whole):
            sheet = event.pairings(number)
            event.record(sheet[sheet["white"] == white]["board"].item(), result, round=number)

    def step(self):
        dice, status = self.dice, self.alone.status()
        roll, waiting = dice.random(), status["open_boards"]
        if self.is_swiss and roll < 0.08:
            self.both(dice.choice(["bye", "bye", "withdraw"]), dice.choice(self.ids))
        elif roll < 0.11:
            self.both("adjust", dice.choice(self.ids), -0.5, reason="as ruled")
        elif waiting and roll < 0.17 and self.is_swiss:
            self.both("repair", absent=dice.choice(waiting)["white"], scoped=True)
        elif waiting and roll < 0.22:
            self.both("unpair", scoped=True)
        elif status["next"] == "solve-round":
            self.both("pair", scoped=True)
        else:
            games = waiting or status["postponed_boards"]
            later = ["postponed"] if waiting and self.is_swiss else []
            for game in dice.sample(games, min(len(games), 4)):
                self.enter(game["round"], game["white"], dice.choice(self.results + later))

    def require_the_same(self):
        status = self.alone.status()
        assert self.whole.status(section=self.name)["round"] == status["round"]
        for number in range(1, status["round"] + 1):
            alone, within = self.alone.pairings(number), self.whole.pairings(number, section=self.name)
            assert {*map(str, alone[GAME].to_numpy())} == {*map(str, within[GAME].to_numpy())}
        alone, within = self.alone.standings(), self.whole.standings(section=self.name)
        assert alone.to_dict("records") == within[alone.columns].to_dict("records")


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 60))]
)
def test_each_section_equals_the_same_section_run_alone(seed, tmp_path):
    dice = random.Random(seed)
    own = {name: random_settings(dice) for name in ("Open", "U12", "Κ-1")}
    sizes = {
        name: dice.randint(3, 5) if s["rules"] == "round-robin" else dice.randint(8, 11)
        for name, s in own.items()
    }
    players = {name: entrants(name, sizes[name], 100 * n + 1, dice) for n, name in enumerate(own)}
    everybody = [player for section in players.values() for player in section]
    whole = swissopt.new_tournament(
        everybody, sections=own, path=tmp_path if seed % 3 == 0 else None, **QUIET
    )
    sections = [Twins(name, players[name], own[name], whole, dice) for name in own]
    for _ in range(45):
        dice.choice(sections).step()
        open_boards = [game["board"] for game in whole.status()["open_boards"]]
        assert len(open_boards) == len(set(open_boards))
    for section in sections:
        section.require_the_same()
    assert [finding for finding in whole.check()["findings"] if finding["level"] != "note"] == []


def test_sections_in_step_wait_for_each_other_and_say_how_to_go_ahead():
    event = two_sections()
    event.pair()
    finish(event, "B")
    with pytest.raises(swissopt.OutOfTurnError) as refusal:
        event.pair()
    assert dict(refusal.value.message.actions[-1].arguments) == {"section": "B"}
    assert set(event.pair(section="b")["round"]) == {2}


def test_sections_that_are_apart_are_each_paired_when_ready():
    event = two_sections()
    event.pair(section="B")
    assert set(event.pair()["section"]) == {"A"}
    finish(event, "B")
    event.pair(section="B")
    finish(event)
    assert event.pair().groupby("section")["round"].max().to_dict() == {"A": 2, "B": 3}
    assert event.check()["reproduced"] == [1, 2, 3]


def test_boards_stay_put_when_another_section_shrinks_or_ends():
    event = two_sections(A={"rounds": 2})
    for number in (1, 2, 3):
        assert boards(event.pair(), "B") == [5, 6, 7, 8]
        finish(event)
        if number == 1:
            event.withdraw(1)
            event.withdraw(2)


def test_a_section_that_outgrows_its_block_leaves_the_next_ones_boards_alone():
    event = two_sections(B={"first_board": 5})
    event.pair()
    finish(event)
    for name in ("Late one", "Late two"):
        event.add_player(name, section="A")
    sheet = event.pair()
    assert (boards(sheet, "A"), boards(sheet, "B")) == ([1, 2, 3, 4, 9], [5, 6, 7, 8])


def test_sections_that_are_paired_together_keep_one_record_a_round(tmp_path):
    event = two_sections(A={"rounds": 1}).save(tmp_path)
    for _ in range(2):
        event.pair()
        finish(event)
    names = sorted(file.name for file in (tmp_path / "rounds").iterdir())
    assert names == ["01.csv", "01.known.json", "02.csv", "02.known.json"]


def test_one_section_is_taken_back_out_of_a_shared_round():
    event = two_sections()
    sheet = event.pair()
    finish(event, "A")
    event.unpair(section="B")
    assert event.check() == {"ok": True, "reproduced": [1], "findings": []}
    assert event.pair(section="B").equals(sheet[sheet["section"] == "B"].reset_index(drop=True))


def test_a_sections_rows_that_are_deleted_by_hand_are_missed(tmp_path):
    event = two_sections().save(tmp_path)
    event.pair()
    file = tmp_path / "rounds" / "01.csv"
    file.write_text("".join(line for line in file.read_text().splitlines(True) if "B player" not in line))
    assert any("Section B had round 1 paired" in text for text in event.status()["warnings"])


def test_a_step_that_could_mean_several_sections_asks_which():
    event = two_sections()
    event.pair()
    finish(event, "B")
    event.pair(section="B")
    for step in (event.unpair, event.repair):
        with pytest.raises(swissopt.InputError, match="name the one that you mean"):
            step()
    assert set(event.repair(absent=101)["round"]) == {2}


def test_a_player_is_told_of_their_own_sections_latest_round():
    event = two_sections()
    event.pair()
    finish(event, "B")
    event.pair(section="B")
    assert (event.explain(1)["round"], event.explain(101)["round"]) == (1, 2)
    assert [section["by_the_rules"] for section in event.explain()["sections"]] == [True, True]
