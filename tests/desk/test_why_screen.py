"""The paths of the screen that explains pairings, and what it says to a question that it cannot answer."""

import pytest
from support.served import desk_client
from support.why_events import club


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("why") / "club"
    club(folder, played=1)
    with desk_client(folder) as client:
        yield client


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", "The boards of round 1"),
        ("player=ann", "Round 1: Ann Lee has White against Eli Ash."),
        ("player=1&round=2&other=5", "already played in round 1"),
        ("player=1&other=bye", "Why not the bye for Ann Lee?"),
        ("player=lee", "Ben Lee (id 2)"),
        ("player=3&other=lee", "player=3&amp;other=2"),
        ("player=nobody", "No player has the id or name"),
        ("player=1&other=1", "was named twice"),
        ("player=1&round=9", "Round 9 has not been paired."),
        ("round=x", "is not a whole number"),
        ("section=Z", 'role="alert"'),
    ],
)
def test_every_answer_and_refusal_keeps_the_search(client, query, said):
    text = client.get(f"why/answer?{query}").text
    assert said in text
    assert 'id="why-player"' in text


@pytest.mark.parametrize("path", ["answer", "answer?player=8", "answer?player=1&other=8"])
def test_a_name_stays_text(client, path):
    text = client.get(f"why/{path}").text
    assert "&lt;b&gt;Un" in text
    assert "<b>Un" not in text


def test_the_whole_round_says_why_the_next_cannot_be_paired(tmp_path):
    club(tmp_path / "two", size=2, played=1)
    text = desk_client(tmp_path / "two").get("why/round").text
    assert "Round 2 has no legal pairing." in text
    assert "Allow a rematch" in text


@pytest.mark.parametrize("rules", ["round-robin", "knockout", "no-colors"])
def test_a_system_without_halves_or_colors_is_explained(tmp_path, rules):
    club(tmp_path / "event", size=7, played=2, rules=rules)
    client = desk_client(tmp_path / "event")
    assert 'class="step"' in client.get("why/answer?player=1&other=2").text
    assert "<h2>Round 2" in client.get("why/round").text
