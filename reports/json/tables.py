"""A round as JSON. Scripts depend on these keys, so keys are only ever added."""

from collections.abc import Sequence

from swissopt.models.rounds import PlayerOutcome, Round
from swissopt.models.sections import sections_of
from swissopt.models.teams.matches import Match
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import matches_in
from swissopt.systems.registry import rules_name


def round_json(tournament: Tournament, paired: Sequence[Round] = ()) -> dict[str, object]:
    """These rows, or else the latest round. `byes` has the allocated byes only."""
    paired = paired or tournament.rounds[-1:]
    sections = sections_of(tournament)
    names = {player: s.name for s in sections for player in s.ids} if len(sections) > 1 else {}
    shown = [s for s in sections if any(s.part_of(round_).games for round_ in paired)]
    return {
        "round": paired[-1].number,
        "rules": rules_name(shown[0].settings if len(shown) == 1 else tournament.settings),
        "boards": [
            {"board": game.board, "white": game.white, "black": game.black}
            | ({"section": names[game.white], "round": round_.number} if names else {})
            for round_ in paired
            for game in round_.games
        ],
        "byes": [bye.player for round_ in paired for bye in round_.byes if bye.kind is PlayerOutcome.BYE],
        **_teams_json(tournament, paired, bool(names)),
    }


def _teams_json(tournament: Tournament, paired: Sequence[Round], has_sections: bool) -> dict[str, object]:
    """The keys that only a team event has."""
    matches: list[dict[str, object]] = []
    byes: list[dict[str, object]] = []
    for section, part in matches_in(tournament, paired):
        place: dict[str, object] = {"section": section.name, "round": part.number} if has_sections else {}
        matches += [match_json(match) | place for match in part.matches]
        byes += [{"id": t.id, "name": t.name, **place} for t, kind in part.byes if kind is PlayerOutcome.BYE]
    return {"matches": matches, "team_byes": byes} if matches else {}


def match_json(match: Match) -> dict[str, object]:
    """Each list has an item for each board of the match, which is null where a board is empty."""
    return {
        "match": match.number,
        "white": match.white.id,
        "black": match.black.id,
        "white_name": match.white.name,
        "black_name": match.black.name,
        "boards": [board.game and board.game.board for board in match.boards],
        "white_players": [board.sides[0].player for board in match.boards],
        "black_players": [board.sides[1].player for board in match.boards],
    }
