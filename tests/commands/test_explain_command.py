"""`explain` through the commands, under each rule set."""

import json
from functools import partial
from pathlib import Path

import pytest
from ortools.sat.python import cp_model
from support.desk import RULES, Desk, files_in, meetings, rows_of
from support.shared import shared_files

from swissopt.formats.folder.store import Folder

TRIOS = ["1,4,draw 2,5,draw 3,6,draw", "5,1,draw 6,2,draw 4,3,draw", "1,6,draw 2,4,draw 3,5,draw"]
OPENING = "1,5,1-0 6,2,0-1 3,7,1-0 8,4,0-1"  # by the rules, and then 1, 3, 6 and 8 are due Black


@pytest.fixture(params=RULES)
def rules(request):
    return request.param


@pytest.fixture
def event(run, rules):
    return partial(Desk, run, rules=rules)


@pytest.fixture
def ask(run):
    return lambda *words: json.loads(run("explain", *words, "--json").stdout)


def cited(answer):
    return [reason["rule"] for reason in answer["reasons"]]


def boards_in(answer):
    return [(board["white"], board["black"]) for board in answer["boards"]]


def write_round(path, text):
    Path(path).write_text("\n".join(["white,black,result", *text.split()]) + "\n")


def test_the_json_of_a_player(event, ask, run):
    event(8).pair()
    before = files_in(Path())
    answer = ask("alpha")
    assert answer.items() >= {"round": 1, "player": "1", "opponent": "5", "color": "white"}.items()
    assert cited(answer)[1::2] == ["half-split", "first-color"]
    assert [step["kind"] for step in answer["steps"]][:3] == ["place-in-group", "halves", "meets"]
    assert all(reason["text"] for reason in answer["reasons"])
    assert "why_not" not in answer
    assert ask(".", 1) == answer
    assert "Epsilon" in run("explain", "alpha").stdout
    assert files_in(Path()) == before


def test_each_verdict(event, ask, rules, run):
    boards, _ = event(8, played=[OPENING]).pair()
    club = rules == "club"
    for other, verdict, rule in [
        ("4", "paired", None),
        ("5", "illegal", "no-rematch"),
        ("3", "worse", "color-equalization" if club else "color-preference"),
        ("6", "worse", "score-groups" if club else "downfloaters"),
        ("2", "worse" if club else "later", "half-split" if club else "candidate-order"),
    ]:
        found = ask(1, "--why-not", other)["why_not"]
        assert (found["opponent"], found["verdict"], found["rule"]) == (other, verdict, rule)
        assert found["text"]
        if verdict == "illegal":
            assert (found["boards"], len(found["facts"])) == ([], 1)
        else:
            assert [board["board"] for board in found["boards"]] == [1, 2, 3, 4]
            assert {"1", other} in meetings(boards_in(found))
            assert (boards_in(found) == boards) == (verdict == "paired")
        assert verdict in run("explain", 1, "--why-not", other, "--detail").stdout


def test_why_not_the_bye(event, ask):
    _, (bye,) = event(5, played=["1,3,1-0 4,2,0-1 5,,bye"]).pair()
    found = {player: ask(player, "--why-not", "bye")["why_not"] for player in ("1", "5", bye)}
    assert (found["1"]["verdict"], found["1"]["rule"], found["1"]["byes"]) == ("worse", "bye-score", ["1"])
    assert (found["5"]["verdict"], found["5"]["rule"]) == ("illegal", "one-bye")
    assert found[bye]["verdict"] == "paired"
    assert (ask(bye)["opponent"], ask(bye)["color"]) == (None, None)


def without_the_first_step(answer):
    return {**answer, "reasons": answer["reasons"][1:], "steps": answer["steps"][1:]}


def test_an_earlier_round_and_the_coming_one(event, ask):
    desk = event(8)
    desk.pair()
    then = ask(1)
    desk.run("result", typed="1-0\n" * 4)
    coming = ask(1, "--round", 2)
    assert cited(coming)[0] == "not-paired"
    desk.pair()
    assert ask(1) == without_the_first_step(coming)
    assert ask(1, "--round", 1) == then


def test_a_result_corrected_since(event, ask):
    desk = event(8)
    desk.play()
    desk.pair()
    then = [ask(player) for player in range(1, 9)]
    desk.run("result", 1, "0-1", "--round", 1)
    for answer in then:
        now = ask(answer["player"])
        assert cited(now)[0] == "corrected-since"
        assert without_the_first_step(now) == answer
    assert "corrected-since" not in cited(ask(1, "--round", 1))


def test_later_entries_and_withdrawals_leave_a_round_as_it_was(event, ask):
    desk = event(8)
    desk.play()
    then = ask(2)
    desk.run("add-player", "Omega", "--rating", 2500)
    desk.run("withdraw", 2)
    assert ask(2) == then
    assert cited(ask("omega")) == ["not-in-round"]
    assert ask(2, "--why-not", "omega")["why_not"]["verdict"] == "illegal"


@pytest.mark.parametrize(
    ("opening", "regular"), [(OPENING, True), ("1,2,1-0 6,5,0-1 3,7,1-0 8,4,0-1", False)]
)
def test_an_imported_round(event, ask, run, rules, opening, regular):
    event(8, played=[opening])
    run("export-trf", ".", "event.trf")
    run("import-trf", "event.trf", "imported", "--rules", rules)
    assert ("not-by-the-rules" not in cited(ask("imported", 1))) == regular
    assert ask("./imported")["sections"][0]["by_the_rules"] == regular


def test_a_round_edited_by_hand(event, ask, rules):
    event(8).pair()
    write_round("rounds/01.csv", "1,2, 6,5, 3,7, 8,4,")
    answer = ask(1)
    assert answer["opponent"] == "2"
    assert cited(answer)[:2] == ["not-by-the-rules", "half-split" if rules == "club" else "candidate-order"]
    assert ask(1, "--why-not", 2)["why_not"]["verdict"] == "paired"


@pytest.mark.parametrize(
    "rows",
    [
        "1,5, 6,2, 3,7, 8,4,",  # rematches
        "1,2, 3,4, 5,6, 7,,bye 8,,bye",
        "1,2, 3,4, 5,,bye",
        "1,2,",
        "1,,bye",
        "1,,half-bye 2,,absent",
    ],
)
def test_any_round_written_by_hand_can_be_asked_about(event, ask, run, rows):
    event(8, played=[OPENING, rows])
    opponents = {a: b or None for a, b, _ in (row.split(",") for row in rows.split())}
    opponents |= {b: a for a, b in opponents.items() if b}
    for player in "157":
        assert ask(player)["opponent"] == opponents.get(player)
        for other in ("3", "bye"):
            assert ask(player, "--why-not", other)["why_not"]["text"]
    assert ask()["round"] == 2
    run("explain", "--detail")
    run("explain", "--proposal", "rounds/02.csv")
    run("explain", "--export-model", "models")


def test_a_repaired_round(event, ask):
    desk = event(8)
    desk.pair()
    desk.run("repair", "--absent", 1, "--absent", 8, "--yes")
    assert cited(ask(1)) == ["not-in-round"]
    answer = ask(4)
    assert (answer["opponent"], cited(answer)[0]) == ("5", "not-by-the-rules")
    assert "repair" in answer["reasons"][0]["text"]


def test_a_fixed_board(event, ask):
    desk = event(8)
    desk.run("fix", 1, 2)
    boards, _ = desk.pair()
    assert cited(ask(1)) == ["fixed-board"]
    assert (ask(3)["opponent"], cited(ask(3))[::2]) == ("6", ["fixed-board", "half-split", "first-color"])
    refused = ask(3, "--why-not", 1)["why_not"]
    assert (refused["verdict"], refused["rule"]) == ("illegal", "fixed-board")
    assert set(boards_in(ask(3, "--why-not", 6)["why_not"])) == set(boards)
    assert ("1", "2") in boards_in(ask(3, "--why-not", 7)["why_not"])


def test_sections(event, ask):
    event(8, section="AAAABBBB").pair()
    assert (ask(5)["opponent"], cited(ask(5))[1::2]) == ("7", ["half-split", "first-color"])
    refused = ask(1, "--why-not", 5)["why_not"]
    assert (refused["verdict"], refused["rule"]) == ("illegal", "section")
    assert meetings(boards_in(ask(5, "--why-not", 8)["why_not"])) == meetings(["58", "67"])
    groups = {section["section"]: section["groups"][0]["players"] for section in ask()["sections"]}
    assert groups == {"A": list("1234"), "B": list("5678")}
    write_round("mixed.csv", "1,7, 4,2, 5,3, 8,6,")
    assert [s["verdict"] for s in ask("--proposal", "mixed.csv")["sections"]] == ["illegal"] * 2


def test_absent_players(event, ask):
    blanks = [""] * 6
    event(8, byes=[*blanks, "1", ""], first_round=[*blanks, "", "2"]).pair()
    for player in (7, 8):
        answer = ask(player)
        assert (answer["opponent"], answer["color"], cited(answer)) == (None, None, ["not-in-round"])
        for pair in ((1, player), (player, 1), (player, "bye")):
            found = ask(pair[0], "--why-not", pair[1])["why_not"]
            assert (found["verdict"], found["rule"]) == ("illegal", "not-in-round")


def test_the_whole_round(event, ask):
    boards, _ = event(6, played=["1,4,1-0 5,2,0-1 3,6,1-0"]).pair()
    (section,) = ask()["sections"]
    assert section["by_the_rules"]
    assert section["groups"] == [{"score": 1, "players": list("123")}, {"score": 0, "players": list("456")}]
    ((down, up),) = ((move["down"], move["up"]) for move in section["floats"])
    assert [board for board in boards if len(set(board) & set("123")) == 1] in ([(down, up)], [(up, down)])
    assert down in "123"
    costs = {level["rule"]: level["cost"] for level in section["levels"]}
    assert costs.get("score-groups", costs.get("downfloaters")) == len(section["floats"]) == 1


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ("4,1, 2,3, 5,8, 7,6,", "paired"),
        ("3,1, 2,4, 5,8, 7,6,", "worse"),
        ("5,1, 2,3, 4,8, 7,6,", "illegal"),
        ("4,1, 2,3,", "illegal"),
        ("4,1, 2,3, 5,8, 7,,bye 6,,bye", "illegal"),
    ],
)
def test_a_proposal(event, ask, run, rows, verdict):
    event(8, played=[OPENING])
    write_round("mine.csv", rows)
    (section,) = ask("--round", 2, "--proposal", "mine.csv")["sections"]
    assert section["verdict"] == verdict
    assert verdict in run("explain", "--round", 2, "--proposal", "mine.csv").stdout


@pytest.mark.parametrize("size", [9, pytest.param(70, marks=pytest.mark.long)])
def test_exported_models_have_the_listed_optima(run, rules, size):
    desk = Desk(run, 9, rules)
    rows = "".join(f"{n},Player {n},{2400 - 10 * n}\n" for n in range(1, size + 1))
    Path("players.csv").write_text(f"id,name,rating\n{rows}")
    for _ in range(3):
        boards, _ = desk.pair()
        run("result", typed="".join(("1-0\n", "draw\n", "0-1\n")[n * n % 7 % 3] for n in range(len(boards))))
    desk.pair()
    run("explain", "--export-model", "models")
    (section,) = json.loads(Path("models/levels.json").read_text())["sections"]
    assert section["models"]
    listed = {entry["file"] for entry in section["models"]}
    assert {path.name for path in Path("models").iterdir()} == listed | {"levels.json"}
    for entry in section["models"]:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        assert model.proto.parse_text_format(Path("models", entry["file"]).read_text())
        solver.parameters.num_workers = 1
        status = solver.solve(model)
        assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        assert (solver.objective_value if status == cp_model.OPTIMAL else None) == entry["objective"]
    assert "models" in desk.refused("explain", "--export-model", "models")


BAN = '[[keep_apart]]\nplayers = ["1", "2"]\nstrict = true'


@pytest.mark.parametrize(
    ("size", "options", "ways"),
    [
        (6, {"played": TRIOS}, ["no-rematch"]),
        (2, {"settings": BAN}, ["keep-apart"]),
        (4, {"played": ["1,3,draw 2,4,draw", "1,4,draw 2,3,draw"]}, ["absolute-color", "no-rematch"]),
        (3, {"played": ["1,2,1F-0F 3,,bye", "2,3,1F-0F 1,,absent"]}, ["one-bye"]),
    ],
)
def test_an_impossible_round_and_the_way_out(event, ask, size, options, ways):
    desk = event(size, **options)
    number = len(options.get("played", ())) + 1
    message = desk.refused("solve-round", code=1)
    assert all(f"--allow {rule}" in message for rule in ways)
    assert desk.run("explain").stdout.strip() in message
    answer = ask()
    assert answer["round"] == number
    assert answer["conflict"]["facts"]
    assert [way["allow"] for way in answer["ways_out"]] == [[rule] for rule in ways]
    useless = next(rule for rule in ("keep-apart", "one-bye") if rule not in ways)
    desk.refused("solve-round", "--allow", useless, code=1)
    before = files_in(Path())
    trial = desk.pair("--allow", ways[0], "--dry-run")
    assert files_in(Path()) == before
    boards, byes = desk.pair("--allow", ways[0])
    assert (boards, byes) == trial
    way = answer["ways_out"][0]
    assert set(boards_in(way)) <= set(boards)
    assert way["byes"] == byes
    recorded = Folder(Path(), print).load().settings.fixed
    breaches = boards_in(way) + [(bye, None) for bye in byes]
    assert [(b.round, b.white, b.black, b.force) for b in recorded] == [(number, *b, True) for b in breaches]
    desk.run("check")
    assert cited(ask(breaches[0][0])) == ["fixed-board"]
    assert ask("--round", number)["sections"][0]["by_the_rules"]


def test_allow_breaks_nothing_in_a_round_that_has_a_pairing(event):
    desk = event(8, played=[OPENING])
    assert desk.pair("--dry-run") == desk.pair("--allow", "no-rematch")
    assert not Folder(Path(), print).load().settings.fixed


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("explain nobody", 3),
        ("explain 1 --why-not nobody", 3),
        ("explain 1 --why-not 1", 3),
        ("explain 1 --round 4", 3),
        ("explain --why-not 2", 2),
        ("explain 1 --proposal rounds/01.csv", 2),
        ("explain --proposal players.csv", 3),
        ("explain --proposal missing.csv", 5),
        ("explain --export-model players.csv", 3),
        ("explain --export-model players.csv/models", 5),
        ("explain nobody --export-model models", 3),
        ("solve-round --allow anything", 3),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(run, words, code):
    assert Desk(run, 8, played=[OPENING]).refused(*words.split(), code=code)


@pytest.mark.long
@pytest.mark.parametrize(
    "path", [file for file in shared_files("corpus/real/*.trf") if "team" not in file.id]
)
def test_every_round_of_a_real_event(run, ask, rules, path):
    run("import-trf", path, "event", "--rules", rules)
    files = sorted(Path("event/rounds").glob("*.csv"))
    for number, file in enumerate(files, start=1):
        rows = rows_of(file)
        for row in (rows[len(rows) // 3], rows[-1]):
            answer = ask("event", row["white"], "--round", number)
            assert (answer["round"], answer["opponent"]) == (number, row["black"] or None)
            assert answer["reasons"]
