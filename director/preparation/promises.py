"""What must be settled before round 1, and whether it has changed since."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from swissopt.director.audit.records import pairings_of
from swissopt.formats.folder.records import Records
from swissopt.formats.store import State
from swissopt.models.messages import Message, joined, msg, warning
from swissopt.models.players import fold
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section
from swissopt.models.settings import Settings
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known, parse_tiebreaks
from swissopt.systems.event.matches import has_teams, teams_by_player
from swissopt.systems.event.tiebreaks import announced_codes

_TEAM_PROMISES = ("boards", "primary", "win", "draw", "loss", "bye_match_points", "bye_game_points")


def changes_since_round_one(state: State) -> list[Message]:
    """Return a warning for the tiebreak order, and each bye's value, if round 1 was paired under another."""
    now, found = state.tournament.settings, list[Message]()
    for known in pairings_of(state, 1, Records(state.archive)) if state.tournament.rounds else ():
        then = known.tournament.settings
        shared = list(_changes(then, now, state))
        for section in known.sections if known.made else ():
            found += map(section.about, _renumbered(section, state.tournament))
            for change in _changes(section.settings, now.of_section(section.name), state):
                if (told := change if change in shared else section.about(change)) not in found:
                    found.append(told)
    return found


def tiebreak_order(settings: Settings) -> tuple[str, ...]:
    """The codes in force, in one spelling. An unknown code is left for the standings to refuse."""
    codes = announced_codes(settings)
    if not all(map(is_known, codes)):
        return codes
    return tuple(replace(tiebreak, turn=1).code for tiebreak in parse_tiebreaks(codes))


def tiebreaks_line(settings: Settings) -> str:
    """Return the line of `tournament.toml` that states the order in force."""
    codes = ", ".join(f'"{code}"' for code in tiebreak_order(settings))
    return f"tiebreaks = [{codes}]"


def _renumbered(then: Section, now: Tournament) -> Iterator[Message]:
    """A team is known again by most of its players, since it may have been renamed or have lost one."""
    if not has_teams(then.settings):
        return
    present, drawn = teams_by_player(now), set(map(fold, then.settings.teams.order))
    heirs = (
        [present[player.id] for player in team.roster if player.id in present]
        for team in teams_of(then)
        if fold(team.name) in drawn
    )
    teams = [max(each, key=each.count) for each in heirs if each]
    for lower, higher in pairwise(teams):
        if int(higher.id) < int(lower.id):
            yield warning(
                "`order` under [teams] now puts {higher} above {lower}, but the teams keep their numbers "
                "from round 1 on. Put back this order: {teams}.",
                higher=higher.name,
                lower=lower.name,
                teams=joined(team.name for team in teams),
            )
            return


def _changes(then: Settings, now: Settings, state: State) -> Iterator[Message]:
    place = state.places.settings
    if (was := tiebreak_order(then)) != (order := tiebreak_order(now)):
        orders = {
            "before": joined(was) if was else msg("empty"),
            "after": joined(order) if order else msg("empty"),
        }
        yield warning(
            "The tiebreak order was {before} when round 1 was paired, and is now {after}. It must be "
            "settled before round 1: put back `{line}` in {settings}, or tell the players.",
            **orders,
            line=tiebreaks_line(then),
            settings=place,
        ).in_forms(
            msg(
                "The tiebreak order was {before} when round 1 was paired, and is now {after}. It must"
                " be settled before round 1: put it back in Settings, or tell the players.",
                **orders,
            )
        )
    if has_teams(then) and has_teams(now):
        for key in _TEAM_PROMISES:
            if getattr(then.teams, key) != getattr(now.teams, key):
                yield warning(
                    "`{key}` under [teams] has changed since round 1 was paired, and that counts for earlier "
                    "rounds too. It must be settled before round 1: put it back, or tell the teams.",
                    key=key,
                )
    if (before := then.points.of(PlayerOutcome.BYE)) != (after := now.points.of(PlayerOutcome.BYE)):
        yield warning(
            "The allocated bye was worth {before} when round 1 was paired, and is now worth {after}, in "
            "earlier rounds too. It must be settled before round 1: put back the value of `bye` under "
            "[points] in {settings}, or tell the players.",
            before=before,
            after=after,
            settings=place,
        ).in_forms(
            msg(
                "The bye for the odd player was worth {before} when round 1 was paired, and is now "
                "worth {after}, in earlier rounds too. Put it back in Settings, or tell the players.",
                before=before,
                after=after,
            )
        )
    if (before := then.points.of(PlayerOutcome.HALF_BYE)) != (after := now.points.of(PlayerOutcome.HALF_BYE)):
        yield warning(
            "The half-point bye was worth {before} when round 1 was paired, and is now worth {after}, in "
            "earlier rounds too. It must be settled before round 1: put back the value of `half_bye` under "
            "[points] in {settings}, or tell the players.",
            before=before,
            after=after,
            settings=place,
        ).in_forms(
            msg(
                "The half-point bye was worth {before} when round 1 was paired, and is now worth "
                "{after}, in earlier rounds too. Put it back in Settings, or tell the players.",
                before=before,
                after=after,
            )
        )
