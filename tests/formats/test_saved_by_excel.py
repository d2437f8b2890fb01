"""A folder's files after Excel, which is imitated, has opened and saved them."""

from dataclasses import replace

import pytest
from support.spreadsheets import PLAYERS, as_csv, loaded, played_event, save_in_excel, tables_of

from swissopt.models.errors import InputError
from swissopt.models.rounds import Result


def folder_with(path, round_, players="id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n"):
    (path / "rounds").mkdir()
    (path / "players.csv").write_text(players, "utf-8-sig")
    (path / "rounds/01.csv").write_text(round_, "utf-8-sig")
    return path


@pytest.mark.parametrize("written", ",;")
@pytest.mark.parametrize(("splits_at", "january"), [(",", "Jan-00"), (";", "Ιαν-00")])
def test_an_event_goes_on_after_every_file_was_saved_twice(run, tmp_path, written, splits_at, january):
    path = played_event(run, tmp_path / "event", written)
    (before, _), report = loaded(path), run("check", path).stdout
    for file in tables_of(path) * 2:
        save_in_excel(file, splits_at, january)
    after, warnings = loaded(path)
    assert after.rounds == before.rounds
    assert [replace(p, birth_date="") for p in after.players] == [
        replace(p, birth_date="") for p in before.players
    ]
    assert [january in text for text in warnings] == [True] * (written == splits_at)
    checked = run("check", path)
    assert checked.stdout == report and "skipped" not in checked.stderr
    run("result", path, 2, "draw", "--round", 1)
    assert f"{written}1-0{written}" in (path / "rounds/01.csv").read_text("utf-8-sig")
    assert not loaded(path)[1]


@pytest.mark.parametrize(
    "text",
    [
        *("Jan-00", "Ιαν-00", "ΙΑΝ-00", "Jan 00", "Jän.00", "janv.-00", "ene-00", "gen-00", "янв.00", "I.00"),
        *("sty.00", "Oca.00", "tammi.00", "1-Jan-00", "01.01.2000", "1/1/00", "2000-01-01", "36526"),
        *("01:00", "1:00:00 π.μ."),
    ],
)
def test_what_only_a_win_for_white_becomes_is_read_with_one_warning(tmp_path, text):
    tournament, warnings = loaded(folder_with(tmp_path, f"white;black;result\n1;2;{text}\n3;4;{text}\n"))
    assert [game.result for game in tournament.rounds[0].games] == [Result.WHITE_WINS] * 2
    assert len(warnings) == 1 and "line 2" in warnings[0] and "2 results" in warnings[0]


def test_a_win_for_black_that_became_a_time_is_read(tmp_path):
    tournament, warnings = loaded(folder_with(tmp_path, "white,black,result\n1,2,00:01:00\n"))
    assert tournament.rounds[0].games[0].result is Result.BLACK_WINS and "read as 0-1" in warnings[0]


@pytest.mark.parametrize("text", ["00-Jan", "1-Jan", "2-Jan", "Feb-00", "Φεβ-00", "Jun-00", "1/1/2026", "1"])
def test_what_has_no_single_origin_is_named_as_a_spreadsheets_work(tmp_path, text):
    with pytest.raises(InputError, match=r"line 2: Ann against Bo: .* a spreadsheet may have changed"):
        loaded(folder_with(tmp_path, f"white,black,result\n1,2,{text}\n"))


@pytest.mark.parametrize("first", ["007", "3-4", "123456789012345"])
def test_an_id_that_was_changed_in_a_round_still_finds_its_player(run, tmp_path, first):
    path = played_event(
        run, tmp_path / "event", ",", [PLAYERS[0], [first, "Zed", "2200"], *PLAYERS[1:7], *PLAYERS[8:]]
    )
    before, _ = loaded(path)
    for file in path.glob("rounds/*.csv"):
        save_in_excel(file, ",", "1-0")
    after, warnings = loaded(path)
    assert after == before
    assert ["the name counts" in text for text in warnings] == [True] * (0 if first == "007" else 2)


def test_zeros_dropped_from_every_file_are_no_edit_and_come_back(run, tmp_path):
    padded = [PLAYERS[0], *([row[0].zfill(3), *row[1:]] for row in PLAYERS[1:])]
    path = played_event(run, tmp_path / "event", ",", padded)
    report = run("check", path).output
    for file in tables_of(path):
        save_in_excel(file, ",", "1-0")
    assert "007" not in (path / "players.csv").read_text("utf-8-sig")
    assert run("check", path).output == report
    run("add-player", path, "Zed")
    assert "\n007,Player 7," in (path / "players.csv").read_text("utf-8-sig")


def test_an_unknown_id_that_no_spreadsheet_made_is_still_refused(tmp_path):
    with pytest.raises(InputError, match="'9' is not in the entry list"):
        loaded(folder_with(tmp_path, "white,white_name,black,result\n9,Ann,2,\n"))


def test_a_long_number_that_was_rounded_in_the_entry_list_is_refused(tmp_path):
    folder_with(tmp_path, "white,black,result\n", "id,name\n123456789012345,Ann\n")
    save_in_excel(tmp_path / "players.csv", ",", "")
    with pytest.raises(InputError, match="rounded"):
        loaded(tmp_path)


def test_lines_that_are_all_in_quotes_are_read(tmp_path):
    tournament, _ = loaded(
        folder_with(tmp_path, '"white,black,result"\n"1,2,0-1"\n', '"id,name"\n"1,A"\n"2,B"\n')
    )
    assert tournament.rounds[0].games[0].result is Result.BLACK_WINS


@pytest.mark.parametrize(
    "text", ['name,rating\n"Lee, Ann"\n', '"Name, Surname"\n"Lee, Ann"\n', 'name\n"Lee, Ann"\n']
)
def test_a_name_in_quotes_is_not_taken_for_a_packed_row(tmp_path, text):
    (tmp_path / "players.csv").write_text(text)
    assert [player.name for player in loaded(tmp_path)[0].players] == ["Lee, Ann"]


def test_a_result_typed_beside_a_packed_row_is_not_lost(tmp_path):
    with pytest.raises(InputError, match=r"line 2: .*'0-1' into a column beside it"):
        loaded(folder_with(tmp_path, "white,result,black,black_name;\n1,,2,Bo;0-1\n"))


@pytest.mark.parametrize(
    "text", ["board,white,black,result\n1;1;2;1-0\n", "white,black,result,notes\n,,,Ann beat Bo\n"]
)
def test_nobody_is_told_to_delete_a_round_that_holds_anything(tmp_path, text):
    warnings = " ".join(loaded(folder_with(tmp_path, text))[1])
    assert "no boards that can be read" in warnings and "Delete" not in warnings


def test_a_packed_row_among_good_ones_is_pointed_out(tmp_path):
    _, warnings = loaded(folder_with(tmp_path, "board,white,black,result\n1,1,2,\n2;3;4;1-0\n"))
    assert "line 3: the row is not read" in warnings[0]


@pytest.mark.parametrize("separator", ",;")
def test_rounds_and_trail_get_the_separator_of_the_entry_list(run, tmp_path, separator):
    for file in tables_of(played_event(run, tmp_path / "event", separator)):
        assert file.read_text("utf-8-sig").partition(separator)[0] in ("id", "number", "board")


def test_a_folder_made_from_a_list_with_semicolons_has_them(run, tmp_path):
    (tmp_path / "list.csv").write_text(as_csv(PLAYERS, ";"), "utf-8-sig", newline="")
    run("init", "event", "--players", "list.csv", "--rounds", 4)
    run("solve-round", "event")
    assert (tmp_path / "event/players.csv").read_text("utf-8-sig").startswith("id;name;")
    assert (tmp_path / "event/rounds/01.csv").read_text("utf-8-sig").startswith("board;white;")


def test_an_event_whose_rounds_have_commas_keeps_them(run, tmp_path):
    folder_with(tmp_path, "white,black,result\n1,3,1-0\n4,2,0-1\n", "id;name\n1;Ann\n2;Bo\n3;Cy\n4;Di\n")
    run("solve-round", tmp_path)
    assert (tmp_path / "rounds/02.csv").read_text().startswith("board,white,")
