"""The announced policies on requested byes and on late entries, and byes that their rounds lack."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from swissopt.director.entries.guards import round_in_play
from swissopt.models.byes import BYE_KINDS
from swissopt.models.limits import MAX_ROUNDS
from swissopt.models.messages import Argument, Message, action, all_of, msg, plural, sentences
from swissopt.models.players import Player
from swissopt.models.progress import field_of, people_in
from swissopt.models.rounds import PlayerOutcome
from swissopt.models.sections import Section, section_argument, sections_of
from swissopt.models.tournament import Tournament
from swissopt.systems.event.matches import has_teams
from swissopt.systems.features import Feature
from swissopt.systems.registry import system_of

# Nobody can be made to play, so the policy never limits a zero-point bye.
SCORING_BYES = (PlayerOutcome.HALF_BYE, PlayerOutcome.FULL_BYE)


def policy_breaches(tournament: Tournament) -> list[Message]:
    """Return a warning for each request against the policy, and each bye that a paired round lacks."""
    found: list[Message] = []
    for section in (system_of(each.settings).entrants(each) for each in sections_of(tournament)):
        for player in (player for player in section.tournament.players if player.id in section.ids):
            if coming := _coming(section, player):
                found += breaches_by(section, player, coming)
            found += [*_too_late(section, player), *_still_owed(section, player)]
    return [breach.as_warning() for breach in found]


def breaches_by(section: Section, player: Player, numbers: Sequence[int]) -> list[Message]:
    """Return how a player's scoring byes in these rounds go against the policy on requests."""
    allowed, most = section.settings.bye_rounds, section.settings.max_byes
    breaches = [_not_offered(player, n, allowed) for n in numbers if allowed is not None and n not in allowed]
    total = sorted({*_granted(section, player), *_coming(section, player), *numbers})
    if most is not None and len(total) > most:
        breaches.append(
            plural(
                "{name} would have a scoring bye in round {rounds}, and `max_byes` allows {most}.",
                "{name} would have a scoring bye in rounds {rounds}, and `max_byes` allows {most}.",
                len(total),
                name=player.name,
                rounds=all_of(total),
                most=most,
            )
        )
    return breaches


def past_breaches_by(section: Section, player: Player, number: int, kind: PlayerOutcome) -> list[Message]:
    """Return how a scoring bye in a paired round goes against the policy that applies to it."""
    missed, most = _before_first_game(section, player), section.settings.max_late_entry_byes
    if number not in missed:
        return breaches_by(section, player, [number])
    if most is not None and len({number, *_granted(section, player)}.intersection(missed)) > most:
        fault = msg(
            "{name} would have more byes for missed rounds than the {most} that "
            "`max_late_entry_byes` allows.",
            name=player.name,
            most=most,
        )
        return [fault]
    return [] if kind is late_entry_kind(section, player) else breaches_by(section, player, [number])


def late_entry_kind(section: Section, player: Player) -> PlayerOutcome:
    """Return what the announced policy gives this player for a round before their entry."""
    if player.house or not has_scoring_byes(section):
        return PlayerOutcome.ABSENT
    return BYE_KINDS[section.settings.late_entry_bye]


def has_scoring_byes(section: Section) -> bool:
    return Feature.SCORING_BYES in system_of(section.settings).supports


def _not_offered(player: Player, number: int, allowed: Sequence[int]) -> Message:
    if not allowed:
        return msg(
            "{name} asks for a bye that scores in round {round}, and `bye_rounds` allows none.",
            name=player.name,
            round=number,
        )
    return plural(
        "{name} asks for a bye that scores in round {round}, and `bye_rounds` allows one only in "
        "round {rounds}.",
        "{name} asks for a bye that scores in round {round}, and `bye_rounds` allows one only in "
        "rounds {rounds}.",
        len(allowed),
        name=player.name,
        round=number,
        rounds=all_of(allowed),
    )


def _too_late(section: Section, player: Player) -> Iterator[Message]:
    """Only a round's file gives points, so a request for a round that was paired without it earns none."""
    until = min(len(section.rounds), MAX_ROUNDS if player.last_round is None else player.last_round)
    for number, kind in player.byes:
        if number > until or kind not in SCORING_BYES or not has_scoring_byes(section):
            continue
        if player.id not in people_in(section.rounds[number - 1]):
            yield sentences(
                msg(
                    "{name} asks for a bye in round {round}, but that round does not list them, so it earns "
                    "nothing.",
                    name=player.name,
                    round=number,
                ),
                _how_to_grant(section, player, number, kind),
                msg("Otherwise clear it from the column `byes`."),
            )


def _still_owed(section: Section, player: Player) -> Iterator[Message]:
    """A player who was typed into the entry list, or was not seated after all, has not had the policy."""
    kind = late_entry_kind(section, player)
    if kind is PlayerOutcome.ABSENT or player.last_round is not None:
        return
    missed, most = _before_first_game(section, player), section.settings.max_late_entry_byes
    rows = [number for number in missed if player.id in people_in(section.rounds[number - 1])]
    owed = [number for number in missed if number not in rows]
    for number in owed if most is None else owed[: max(0, most - len(rows))]:
        may_be_seated = section.rounds[number - 1] is round_in_play(section) and player.is_entered(number)
        if not may_be_seated and player.requested_bye(number) is None:
            yield sentences(
                msg(
                    "{name} missed round {round}, and lacks the bye that `late_entry_bye` announces.",
                    name=player.name,
                    round=number,
                ),
                _how_to_grant(section, player, number, kind),
                msg("To withhold it, give {kind} there.", kind=Argument("kind", "zero")),
            )


def _how_to_grant(section: Section, player: Player, number: int, kind: PlayerOutcome) -> Message:
    word = next(word for word, each in BYE_KINDS.items() if each is kind)
    named = {"player": player.id}
    if has_teams(section.settings):  # and so `player` is a team
        named = {"team": player.name} | section_argument(section)
    return msg("To grant it, use `{remedy}`.", remedy=action("bye", **named, round=number, kind=word))


def _before_first_game(section: Section, player: Player) -> list[int]:
    return [round_.number for round_ in takewhile(lambda r: player.id not in field_of(r), section.rounds)]


def _granted(section: Section, player: Player) -> list[int]:
    return [
        round_.number
        for round_ in section.rounds
        if any(bye.player == player.id and bye.kind in SCORING_BYES for bye in round_.byes)
    ]


def _coming(section: Section, player: Player) -> list[int]:
    return [
        n for n, kind in player.byes if n >= section.coming and kind in SCORING_BYES and player.is_entered(n)
    ]
