"""`swissopt-engine` as a tournament manager calls it, and beside the programs that it replaces."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.shared import SHARED, needs_shared, shared_files

from swissopt.commands.trf_engine.next_round import pair_file
from swissopt.commands.trf_engine.program import run_engine
from swissopt.commands.trf_engine.voice import EngineVoice
from swissopt.formats.trf import read_trf
from swissopt.models.messages import Argument, action, msg, sentences
from swissopt.models.position import Pairing
from swissopt.models.rounds import PlayerOutcome
from swissopt.systems.features import Feature
from swissopt.systems.registry import SYSTEMS

BBP = os.environ.get("BBPPAIRINGS")
needs_bbp = pytest.mark.skipif(not BBP, reason="needs $BBPPAIRINGS")
ROUND_1 = ["3 w 1", "4 b =", "1 b 0", "2 w =", "0000 - U"]
POINTS = [1, 0.5, 0, 0.5, 1]


def trf(*records, cells=ROUND_1, points=POINTS, name="event.trf"):
    lines = [
        f"001 {rank:4}      {f'Player {rank}':33} {2100 - rank}{score:32.1f} {rank:4}  {cell:>8}"
        for rank, (cell, score) in enumerate(zip(cells, points, strict=True), start=1)
    ]
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join([*lines, *records, ""]))
    return name


def unplayed(size, *records):
    return trf(*records, cells=[""] * size, points=[0] * size)


@pytest.fixture
def engine(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(*words, code=0):
        outcome = run_engine(list(map(str, words)))
        printed = capsys.readouterr()
        assert outcome == code, printed.err
        return printed

    return call


def generated(engine, config, seed=1, *words):
    Path("keys.txt").write_text(config.replace(" ", "\n"))
    return engine("-g", "keys.txt", "-o", "made.trf", "-s", seed, *words).err


def bbp(*words, code=0):
    done = subprocess.run([BBP, "--dutch", *words], capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done.stdout


def gacrux(name):
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", name, "-f", "TRF", "-m", "dutch"]
    return subprocess.check_output([*command, "-p", "-d", "T"], text=True)


def without_release(name):
    return Path(name).read_text().rpartition("\n")[0]


@pytest.mark.parametrize("system", [[], ["--dutch"], ["--rules", "FIDE-Dutch"], ["--rules=fide-dutch"]])
def test_pairs_the_top_half_against_the_bottom_half(engine, system):
    assert engine(*system, unplayed(5, "XXR 3", "XXC black1"), "-p").out == "3\n3 1\n2 4\n5 0\n"


def test_pair_file_is_what_gacrux_pairs(engine):
    name = trf("142 4")
    pairing = pair_file(Path(name))
    words = [word for board in pairing.boards for word in board]
    assert ["3", *words, pairing.bye, "0"] == gacrux(name).split() == engine(name, "-p").out.split()


def test_baku_pairs_within_its_groups(engine):
    assert engine(unplayed(8, "142 5", "152 W"), "-b", "-p").out == "4\n1 3\n4 2\n5 7\n8 6\n"


def test_a_bare_output_name_is_next_to_the_input(engine):
    name = trf("142 4", name="sub/event.trf")
    pairs = engine(name, "-p").out
    assert engine(name, "-p", "out.txt", "-l").out == ""
    engine(name, "-p", "./here.txt")
    assert Path("sub/out.txt").read_text() == Path("here.txt").read_text() == pairs
    assert Path("sub/event.list").read_text().startswith("\nID\tPts\t")


@pytest.mark.parametrize(("records", "code"), [(["142 4", "XXP 1 2 3 4 5"], 1), (["XXQ 1"], 3)])
def test_a_failure_leaves_no_earlier_round_in_the_output(engine, records, code):
    Path("out.txt").write_text("1\n1 2\n")
    engine(trf(*records), "-p", "out.txt", code=code)
    assert Path("out.txt").read_text() == ""


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("--lim event.trf -p", 3, "Lim"),
        ("--dutch --dubov event.trf -p", 3, "disagree"),
        ("--monrad event.trf -p", 3, "--monrad"),
        ("--dutch --rules club event.trf -p", 3, "disagree"),
        ("--rules clob event.trf -p", 3, "Did you mean club"),
        ("event.trf", 3, "exactly one"),
        ("event.trf -p -c", 3, "exactly one"),
        ("-p event.trf", 3, "needs a TRF"),
        ("event.trf -p event.trf", 3, "named twice"),
        ("event.trf -g -o ./event.trf", 3, "named twice"),
        ("event.trf -c 2", 3, "no round 2"),
        ("event.trf -c x", 3, "whole number"),
        ("-g", 3, "-o"),
        ("-g 1 -s 2 -o x.trf", 3, "once"),
        ("missing.trf -p", 5, "missing.trf"),
        ("event.trf -p missing/out.txt", 5, "could not be written"),
    ],
)
def test_refusals(engine, words, code, message):
    before = Path(trf("142 4")).read_bytes()
    printed = engine(*words.split(), code=code)
    assert message in printed.err and not printed.out
    assert Path("event.trf").read_bytes() == before


@pytest.mark.parametrize("mode", ["-p", "-c"])
@pytest.mark.parametrize("system", ["FIDE_DUTCH_2017", "FIDE_BURSTEIN", "FIDE_DUBOV"])
def test_only_rules_by_name_outweigh_another_fide_system(engine, system, mode):
    file = trf("142 4", f"192 {system}")
    assert system in engine("--dutch", file, mode, code=3).err
    assert "Warning" in engine("--rules", "fide-dutch", file, mode).err


def test_a_file_must_determine_the_round(engine):
    assert "number of rounds" in engine(trf(), "-p", code=3).err
    assert "rounds are paired" in engine(trf("142 1"), "-p", code=3).err
    assert "FIDE_LIM" in engine(trf("142 4", "192 FIDE_LIM"), "-p", code=3).err
    assert "1-2" in engine(trf("142 3", cells=["2 w  ", "1 b  "], points=[0, 0]), "-p", code=3).err


@pytest.mark.parametrize("mode", ["-p", "-c"])
@pytest.mark.parametrize("solver", [lambda *_: Pairing((("1", "3"),)), lambda *_: 1 / 0])
def test_a_fault_is_exit_2_and_prints_no_pairs(engine, monkeypatch, solver, mode):
    monkeypatch.setattr("swissopt.solver.pairing.pair_position", solver)
    printed = engine(trf("142 4"), mode, code=2)
    assert "fault in swissopt" in printed.err and not printed.out


@pytest.mark.parametrize(
    ("words", "heavy"), [("--help", set()), ("-r", set()), ("event.trf -p", {"pandas", "ortools"})]
)
def test_imports_nothing_needless(engine, words, heavy):
    trf("142 4")
    command = [sys.executable, "-X", "importtime", "-m", "swissopt.engine", *words.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout and "swissopt.commands.trf_engine.program" in imported
    assert imported & {"click", "rich", "tomlkit", "filelock", "openpyxl", "pandas", "ortools"} <= heavy


def test_the_checker_shows_a_wrong_color(engine):
    assert engine(trf("152 W"), "-c").out == "event: Round #1\n\n"
    assert engine(trf("152 B"), "-c", 1).out.splitlines()[1:4] == [
        "  Checker pairings        Tournament pairings ",
        "      3 -   1                  1 -   3",
        "      2 -   4                  4 -   2",
    ]


def test_a_forfeit_without_colors_agrees_either_way_round(engine):
    cells = ["3 w 1", "4 - +", "1 b 0", "2 - -"]
    assert engine(trf(cells=cells, points=[1, 1, 0, 0]), "-c").out == "event: Round #1\n\n"
    cells[1::2] = "4 w +", "2 b -"
    assert "4 -   2" in engine(trf(cells=cells, points=[1, 1, 0, 0]), "-c").out


@needs_bbp
@pytest.mark.parametrize(
    ("players", "rounds", "ban", "code"),
    [
        (9, 4, "", 0),
        (11, 5, "1 2 3 4 5", 0),
        (7, 3, "1 2 3 4 5 6 7", 1),
        (31, 11, "2 3 9", 0),
        (103, 2, "1 52", 0),
    ],
)
def test_output_is_that_of_bbp_byte_for_byte(engine, players, rounds, ban, code):
    generated(engine, f"PlayersNumber={players} RoundsNumber={rounds} ForfeitRate=7 HPBRate=2 ZPBRate=3")
    text = Path("made.trf").read_text().replace(f"142 {rounds}", f"142 {rounds + 2}")
    Path("made.trf").write_text(text + (f"XXP {ban}\n" if ban else ""))
    for mode, expected in (("-p", code), ("-c", 0)):
        ours = engine("made.trf", mode, "-l", "ours.list", code=expected).out
        assert ours == bbp("made.trf", mode, "-l", "bbp.list", code=expected)
        assert without_release("ours.list") == without_release("bbp.list")


CONFIGS = [
    "PlayersNumber=15 RoundsNumber=5 ForfeitRate=4 RetiredRate=2 HalfPointByeRate=2 DrawPercentage=50",
    "PlayersNumber=13 RoundsNumber=4 WWPoints=3 BWPoints=3 WDPoints=1 BDPoints=1 QuickgameRate=3 FPBRate=2",
    "PlayersNumber=4 RoundsNumber=6 ForfeitRate=0 ZPBRate=0 HPBRate=0",
]


@needs_bbp
@pytest.mark.parametrize("config", CONFIGS)
def test_bbp_reproduces_a_generated_file(engine, config):
    generated(engine, config, 2, *(["-b"] if config == CONFIGS[0] else []))
    assert re.fullmatch(r"(made: Round #\d+\n){3,}\n", bbp("made.trf", "-c"))


@pytest.mark.parametrize("config", CONFIGS[:2])
def test_gacrux_goes_on_from_a_generated_file(engine, config):
    generated(engine, config)
    Path("made.trf").write_text(re.sub(r"(?m)^142 .*", "142 9", Path("made.trf").read_text()))
    ours = engine("made.trf", "-p").out.splitlines()
    assert len(ours) > 6 and sorted(ours) == sorted(gacrux("made.trf").strip().splitlines())


def test_the_generator_stops_at_a_dead_end(engine):
    assert "Round 4 of 6 has no legal pairing" in generated(engine, CONFIGS[2])
    engine("made.trf", "-p", code=1)
    assert gacrux("made.trf").split() == ["0"]


def test_the_seed_in_the_name_gives_the_file_again(engine):
    Path("keys.txt").write_text("PlayersNumber=8\nRoundsNumber=2\n")
    engine("-g", "keys.txt", "-o", "a.trf")
    seed = Path("a.trf").read_text().splitlines()[0].split()[-1]
    engine("-g", "keys.txt", "-o", "b.trf", "-s", seed)
    engine("-g", "keys.txt", "-o", "c.trf", "-s", int(seed) + 1)
    first, again, other = (Path(f"{name}.trf").read_text().partition("\n")[2] for name in "abc")
    assert first == again != other


def test_a_bare_seed_generates_with_a_checklist(engine):
    engine("-g", 1, "-o", "a.trf", "-l")
    assert Path("a.trf").read_text().startswith("012 Random tournament 1\n")
    assert Path("a.list").read_text().startswith("Round #1.\n\n")


def test_the_keys_are_obeyed_and_a_model_passes_them_on(engine):
    config = "PlayersNumber=9 RoundsNumber=3 HighestRating=1600 LowestRating=1500 DrawPercentage=100"
    generated(engine, f"{config} ForfeitRate=0 PointsForWin=3 PointsForDraw=1 PointsForPAB=2")
    engine("made.trf", "-g", "-o", "like.trf", "-s", 5)
    model, like = (read_trf(Path(name), pytest.fail) for name in ("made.trf", "like.trf"))
    assert [player.rating for player in like.players] == [player.rating for player in model.players]
    for event in (model, like):
        assert len(event.rounds) == 3 and [1500 <= p.rating <= 1600 for p in event.players] == [True] * 9
        assert {game.result for round_ in event.rounds for game in round_.games} == {"draw"}
        assert [event.settings.points.of(PlayerOutcome(kind)) for kind in ("win", "draw", "bye")] == [3, 1, 2]


@pytest.mark.parametrize(
    ("config", "code", "message"),
    [
        ("PlayerNumber=9", 3, "line 1: there is no key"),
        ("RoundsNumber=0", 3, "from 1 to 99"),
        ("PlayersNumber=10000", 4, "9999"),
        ("PointsForWin=1.25", 3, "Write points"),
        ("WWPoints=3\nBWPoints=2", 3, "differ"),
        ("LowestRating=9\nHighestRating=8", 3, "Swap"),
    ],
)
def test_a_bad_configuration_is_refused(engine, config, code, message):
    Path("keys.txt").write_text(config)
    assert message in engine("-g", "keys.txt", "-o", "made.trf", code=code).err
    assert not Path("made.trf").exists()


def assert_reproduced(engine, path):
    assert re.fullmatch(r"(.*: Round #\d+\n)+\n", engine("--dutch", path, "-c").out)


@needs_shared
@pytest.mark.parametrize("kind", ["absences", "accelerated", "bans", "late", "plain", "points", "tight"])
def test_a_slice_of_the_corpus_is_reproduced(engine, kind):
    assert_reproduced(engine, SHARED / "corpus" / "dutch-2026" / f"{kind}-001.trf")


@pytest.mark.long
@pytest.mark.parametrize("path", shared_files("corpus/dutch-2026/*.trf") + shared_files("corpus/large/*.trf"))
def test_the_whole_corpus_is_reproduced(engine, path):
    assert_reproduced(engine, path)


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/stdout")
def test_standard_output_by_name_reaches_the_file_that_it_is_sent_to(engine, tmp_path):
    pairs = engine(trf("142 5"), "-p").out
    command = [sys.executable, "-m", "swissopt.engine", "event.trf", "-p", "/dev/stdout", "-l", "/dev/stdout"]
    with Path("out.txt").open("w") as out:
        subprocess.run(command, stdout=out, check=True)
    text = Path("out.txt").read_text()
    assert "Pref" in text and text.endswith(pairs) and pairs.startswith("3\n")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["event.trf", "out.txt"]


@pytest.mark.parametrize(
    "rules", [s.name for s in SYSTEMS if Feature.CRITERIA in s.supports and Feature.TEAMS not in s.supports]
)
def test_every_individual_swiss_pairs_generates_and_checks(engine, rules):
    count, *seats = engine("--rules", rules, trf("142 5"), "-p", "-l").out.split()
    assert count == "3" and sorted(seats) == list("012345")
    generated(engine, "PlayersNumber=10 RoundsNumber=3", 1, "--rules", rules)
    assert engine("--rules", rules, "made.trf", "-c").out.split() == [
        word for number in (1, 2, 3) for word in ("made:", "Round", f"#{number}")
    ]


def test_games_without_sides_need_no_initial_color(engine):
    assert engine("--rules", "no-colors", unplayed(4, "142 3"), "-p").out == "2\n1 3\n2 4\n"


def test_the_engine_suggests_only_its_own_flags(engine):
    assert "name them with --rules." in engine(trf("142 5", "192 FIDE_LIM"), "-p", code=3).err
    advice = msg("Try {a}.", a=action("withdraw", player="1")), msg("Or {a}.", a=Argument("allow", "C1"))
    assert EngineVoice().say(sentences(msg("No pairing."), *advice)) == "No pairing."


def test_an_allocated_bye_without_games_is_entered_ahead(engine):
    file = trf("142 4", "152 B", cells=["", "", "0000 - U", "", ""], points=[0, 0, 1, 0, 0])
    assert engine(file, "-p").out == "2\n4 1\n2 5\n"


def test_baku_goes_on_from_the_virtual_points_of_past_rounds(engine):
    cells = ["3 w 1", "4 b 1", "1 b 0", "2 w 0", "7 w 1", "8 b 1", "5 b 0", "6 w 0"]

    def pairs(virtual, *flags):
        records = (f"XXA {rank:4} {virtual}" for rank in range(1, 5))
        return engine(trf("XXR 9", *records, cells=cells, points=[1, 1, 0, 0] * 2), "-p", *flags).out

    assert pairs(" 1.0", "-b") == pairs(" 1.0  1.0") != pairs(" 1.0")


def test_a_missing_initial_color_is_drawn_from_the_files_content(engine):
    def first_board(name):
        printed = engine(unplayed(4, "142 3", f"012 {name}"), "-p")
        assert "was drawn" in printed.err
        return printed.out.splitlines()[1]

    drawn = [first_board(name) for name in "ABCDEFGH"]
    assert set(drawn) == {"1 3", "3 1"}
    assert drawn == [first_board(name) for name in "ABCDEFGH"]


def test_a_points_column_that_was_never_filled_in_is_passed_over(engine):
    printed = engine(trf("142 4", points=[0] * 5), "-p")
    assert "every player has 0 points" in printed.err
    assert printed.out == engine(trf("142 4"), "-p").out
