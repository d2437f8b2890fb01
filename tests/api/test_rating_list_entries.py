"""Entering and refreshing players from FIDE's rating list."""

import json

import pytest
from support.fide_lists import SINGLE, as_txt, person, written

import swissopt
from swissopt.api import rating_lists
from swissopt.models.errors import InputError, OutOfTurnError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PEOPLE = [
    person(11, "Lee, Ann", 1800, rapid_rating=1750, rapid_k=40, birthday=2010, title="WCM"),
    person(12, "Moller, Jose Bo", 2100, country="DEN", sex="M"),
    person(13, "Kim, Sam", 1500),
    person(14, "Kim, Sam", 1600),
    person(15, "Novak, Eva"),
]
ANN = {"name": "Ann Lee", "fide_id": "11", "rating": 1700}
BO = {"name": "Bo Moller", "fide_id": "12", "rating": 1650}


@pytest.fixture
def fide(tmp_path):
    return written(tmp_path / "players_list.zip", as_txt(PEOPLE))


@pytest.fixture(params=["memory", "folder"])
def start(request, tmp_path):
    path = tmp_path / "event" if request.param == "folder" else None
    return lambda *players, **settings: swissopt.new_tournament(list(players), path=path, **settings)


def row(event, name, *columns):
    return event.players().set_index("name").loc[name, list(columns)].tolist()


def test_a_refresh_saves_what_it_showed_and_then_has_nothing_to_do(start, fide):
    event = start(ANN | {"birth_date": "2010-03-04"}, BO)
    shown = event.refresh_ratings(fide, dry_run=True)
    assert row(event, "Ann Lee", "rating") == [1700]
    assert event.refresh_ratings(fide).equals(shown)
    assert row(event, "Ann Lee", "rating", "k", "title", "birth_date") == [1800, "20", "WCM", "2010-03-04"]
    assert event.refresh_ratings(fide).empty


def test_a_rapid_event_takes_rapid_ratings_and_else_standard_ones(start, fide):
    event = start(ANN, BO, time_control="15+10")
    with pytest.warns(UserWarning, match=r"Rapid ratings are used.*15\+10"):
        event.refresh_ratings(fide)
    assert event.players()[["rating", "k"]].values.tolist() == [[1750, "40"], [2100, "20"]]
    event.refresh_ratings(fide, speed="standard")
    assert row(event, "Ann Lee", "rating") == [1800]


def test_a_single_list_of_another_kind_is_refused(start, tmp_path):
    path = written(tmp_path / "blitz_rating_list.txt", as_txt(PEOPLE, SINGLE))
    with pytest.raises(InputError, match="Give the rapid list"):
        start(ANN, BO).refresh_ratings(path, speed="rapid")


def test_only_a_name_without_doubt_is_matched(start, fide):
    event = start({"name": "José Bo Møller"}, {"name": "Sam Kim"}, {"name": "Ann Lee", "birth_date": "1970"})
    with pytest.warns(UserWarning) as said:
        assert set(event.refresh_ratings(fide)["name"]) == {"José Bo Møller"}
    text = "\n".join(str(each.message) for each in said)
    assert all(part in text for part in ("by name alone", "FIDE id 13", "FIDE id 14", "FIDE id 11"))


@pytest.mark.parametrize(
    ("number", "remark", "rating"),
    [("15", "is unrated in the list", 1450), ("99", "not in the list", 1450), ("13", "id of Kim, Sam", 1500)],
)
def test_a_doubtful_id_is_named(start, fide, number, remark, rating):
    event = start(ANN, {"name": "Eva Novak", "fide_id": number, "rating": 1450})
    with pytest.warns(UserWarning, match=remark):
        event.refresh_ratings(fide)
    assert row(event, "Eva Novak", "rating") == [rating]


@pytest.mark.parametrize(("paired", "is_frozen"), [(3, False), (4, True)])
def test_a_shift_of_the_seeding_is_announced(fide, paired, is_frozen):
    others = [{"name": f"Other {n}", "rating": 1400 + n} for n in range(10)]
    event = swissopt.new_tournament([ANN, BO, *others], rules="fide-dutch", rounds=5)
    for _ in range(paired):
        for board in event.pair()["board"]:
            event.record(board, "1-0")
    with pytest.warns(UserWarning) as said:
        event.refresh_ratings(fide, dry_run=True)
    (shift,) = (text for each in said if "pairing numbers of 2 players" in (text := str(each.message)))
    assert ("freeze" in shift) is is_frozen


def test_a_stale_plan_is_not_saved(start, fide):
    event = start(ANN, BO)
    plan = rating_lists.plan_refresh(event._store, fide, None, None).value
    event.refresh_ratings(fide, speed="rapid")
    with pytest.raises(OutOfTurnError, match="in the meantime"):
        rating_lists.save_refresh(event._store, plan)


@pytest.mark.parametrize("text", [12, "012", "josé MØLLER", "moller"])
def test_a_player_is_added_by_id_or_name(start, fide, text):
    event = start(ANN, {"name": "Zed"})
    event.add_player(text, list=fide)
    assert row(event, "Moller, Jose Bo", "fide_id", "rating", "federation", "k") == ["12", 2100, "DEN", "20"]


def test_what_is_typed_wins_over_the_list(start, fide):
    event = start(ANN, BO)
    event.add_player("Σαμ Κιμ", fide_id=14, federation="CYP", list=fide)
    assert row(event, "Σαμ Κιμ", "rating", "federation") == [1600, "CYP"]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("sam kim", "(?s)fits 2 players.*id 13.*id 14"),
        ("Le", "nobody"),
        ("", "nobody"),
        (99, "no FIDE id 99"),
        (11, "already"),
    ],
)
def test_no_player_is_guessed(start, fide, text, refusal):
    event = start(ANN, BO)
    with pytest.raises(InputError, match=refusal):
        event.add_player(text, list=fide)
    assert len(event.players()) == 2


def test_the_commands_show_changes_and_save_only_when_told(run, club, fide, contents):
    assert "Added Lee, Ann" in run("add-player", club, "ann lee", "--list", fide, "--speed", "rapid").output
    before = contents(club)
    assert "1750 -> 1800" in run("ratings", club, "--list", fide).stdout
    run("ratings", club, "--list", fide, "--yes", "--dry-run")
    assert contents(club) == before
    answer = json.loads(run("ratings", club, "--list", fide, "--yes", "--json").stdout)
    assert (answer["saved"], answer["found"], len(answer["unmatched"])) == (True, 1, 5)
    assert "1800" in next(
        line for line in (club / "players.csv").read_text("utf-8").splitlines() if "Lee" in line
    )


@pytest.mark.parametrize(("is_paired", "order"), [(False, ["Rooks", "Kings"]), (True, ["Kings", "Rooks"])])
def test_a_refresh_renumbers_teams_only_until_round_one_and_keeps_their_boards(start, fide, is_paired, order):
    kings = ({"name": f"King {n}", "rating": 1750, "team": "Kings"} for n in (1, 2))
    rooks = ANN | {"team": "Rooks"}, BO | {"team": "Rooks"}
    event = start(*rooks, *kings, rules="team-double-round-robin", teams={"boards": 2})
    if is_paired:
        event.pair()
    event.refresh_ratings(fide)
    assert row(event, "Bo Moller", "rating") == [2100]
    if is_paired:
        assert [each for each in event.check()["findings"] if each["level"] != "note"] == []
    else:
        event.pair()
    assert list(event.matches().loc[0, ["white_name", "black_name"]]) == order
    assert list(event.lineup("Rooks")["name"]) == ["Ann Lee", "Bo Moller"]
