"""Settings that are changed from plain values: what the file keeps, and what is refused."""

import random
import tomllib

import pytest

import swissopt
from swissopt.api import configuring
from swissopt.api.configuring import SettingsError, plain_settings
from swissopt.formats.folder.store import Folder
from swissopt.formats.store import MemoryStore
from swissopt.models.errors import InputError

SETTINGS = """\
# Ask Maria before changing this.
rounds = 5  # the hall closes at ten

[points]
bye = 0.5  # agreed in May

# From the sponsor
[[prize]]
name = "First"  # engraved
amount = 100

# From the club
[[prize]]
name = "Junior"  # under 12
amount = 20

# Sisters
[[keep_apart]]
players = ["1", "2"]

# The small room
[sections.B]
who = "Under 1600"  # by the May list
points = {draw = 0.25}

# Teams
[school_teams]
column = "School"
"""


@pytest.fixture
def store(tmp_path):
    rows = (f"{n},Player {n},{2000 - n},{'AB'[n > 4]},School {n % 2}" for n in range(1, 9))
    (tmp_path / "players.csv").write_text("\n".join(["id,name,rating,section,School", *rows]))
    (tmp_path / "tournament.toml").write_text(SETTINGS)
    return Folder(tmp_path, lambda _: None)


def text_of(store):
    return store.settings_path.read_text()


def values_of(store):
    return plain_settings(store.read().tournament.settings)


def test_a_change_touches_only_its_own_line(store):
    configuring.configure(store, {"rounds": "6", "points": {"bye": 1}})
    assert text_of(store) == SETTINGS.replace("rounds = 5", "rounds = 6").replace("bye = 0.5", "bye = 1")


def test_a_prize_is_edited_in_place_and_another_removed_with_no_comment_lost(store):
    first, junior = values_of(store)["prize"]
    configuring.change_table(store, "prize", junior, {"amount": "25"})
    configuring.change_table(store, "prize", first, None)
    assert tomllib.loads(text_of(store))["prize"] == [{"name": "Junior", "amount": 25}]
    assert "# under 12" in text_of(store)
    configuring.configure(store, {"keep_apart": None, "sections": {"b": None}, "school_teams": None})
    assert tomllib.loads(text_of(store)).keys() == {"rounds", "points", "prize"}
    assert all(line in text_of(store) for line in SETTINGS.splitlines() if line.startswith("#"))


def test_a_section_goes_on_following_the_points_that_it_does_not_set(store):
    configuring.configure(store, {"points": {"win": 3}})
    assert tomllib.loads(text_of(store))["sections"]["B"]["points"] == {"draw": 0.25}
    assert store.read().tournament.settings.of_section("B").points.win == 3


def test_only_a_key_that_somebody_else_changed_is_refused(store):
    seen = values_of(store)
    configuring.configure(store, {"points": {"bye": 0}})
    with pytest.raises(SettingsError) as refused:
        configuring.configure(store, {"venue": "Hall", "points": {"bye": 1}}, seen)
    assert [place for place, _ in refused.value.found] == [("points", "bye")]
    configuring.configure(store, {"points": {"win": 2}}, seen)
    assert values_of(store)["points"] == {"win": 2, "bye": 0}
    with pytest.raises(InputError, match="meanwhile"):
        configuring.change_table(store, "prize", {"name": "First", "amount": 90}, None)


@pytest.mark.parametrize(
    "changes", [{"rules": "mine.toml"}, {"Rules": "../mine"}, {"sections": {"A": {"rules": "mine.toml"}}}]
)
def test_no_rules_file_can_be_named(store, changes):
    (store.path / "mine.toml").write_text('base = "club"')
    with pytest.raises(SettingsError, match="by their name"):
        configuring.configure(store, changes)
    assert text_of(store) == SETTINGS


def test_a_rules_file_stays_in_force_until_other_rules_are_chosen(store):
    (store.path / "mine.toml").write_text('base = "club"\n[points]\nwin = 3')
    store.settings_path.write_text('rules = "mine.toml"\n[sections.B]\nrules = "mine.toml"\n')
    assert not configuring.configure(store, {"rounds": 3, "sections": {"B": {"rounds": 2}}}).messages
    assert tomllib.loads(text_of(store)) == {
        "rules": "mine.toml",
        "rounds": 3,
        "sections": {"B": {"rules": "mine.toml", "rounds": 2}},
    }
    assert "rules file has points" in str(configuring.configure(store, {"points": {"win": 1}}).messages[0])
    configuring.configure(store, {"rules": "club", "sections": {"B": {"rules": None}}})
    assert "mine.toml" not in text_of(store)


def test_after_round_one_a_change_warns_and_the_event_cannot_get_shorter_than_it_is(store):
    event = swissopt.open_tournament(store.path, warn=lambda _: None)
    event.pair()
    assert "when round 1 was paired" in str(configuring.configure(store, {"tiebreaks": ["SB"]}).messages[0])
    for board in range(1, 5):
        event.record(board, "1-0")
    event.pair()
    with pytest.raises(InputError, match="Round 2 is already paired"):
        configuring.configure(store, {"rounds": 1})


def test_after_any_changes_the_file_reads_as_the_same_changes_do_in_memory(store):
    lots, memory = random.Random(4), MemoryStore(store.read())

    def some(**options):
        return {
            key: lots.choice([None, *options[key]])
            for key in lots.sample(sorted(options), min(2, len(options)))
        }

    for _ in range(150):
        points = [some(win=[1, 3], draw=[0.25, 1], bye=[0.5, "1/3"]) for _ in range(2)]
        own = some(
            who=["All"],
            rounds=[3],
            points=points[:1],
            based_on=[9],
            prize_fund=[some(guaranteed=["50%", False])],
        )
        prizes = [{"name": lots.choice("AB"), **some(amount=[5], top=[2])} for _ in range(lots.randrange(4))]
        changes = some(
            venue=["Hall"],
            points=points[1:],
            prize=[prizes],
            prize_fund=[some(guaranteed=["50%"], based_on=[20])],
            keep_apart=[[{"column": "School"}] * lots.randrange(3)],
            school_teams=[{"column": "club", **some(top=[3])}],
            sections=[{lots.choice(["A", "B", "Κ 12"]): lots.choice([own, own, own, None, "Anybody"])}] * 4,
        )
        configuring.configure(store, changes)
        configuring.configure(memory, changes)
        assert values_of(store) == values_of(memory), (changes, text_of(store))
