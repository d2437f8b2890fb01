"""What a director should know about a section's standings, beyond the table."""

from collections.abc import Iterator, Sequence

from swissopt.models.messages import Message, action, joined, msg, sentences, warning
from swissopt.models.sections import Section
from swissopt.scoring.codes import Tiebreak
from swissopt.scoring.places import Scored


def notices_of(scored: Scored, asked: Sequence[Tiebreak], is_latest: bool) -> Iterator[Message]:
    """Yield the warnings. Rulings for other rounds are no news in the standings of an earlier one."""
    if len(scored.values) < len(asked):
        yield _dropped(scored, asked)
    yield from _displaced(scored)
    if is_latest:
        yield from _lapsed_playoffs(scored)
        yield from _waiting_adjustments(scored.section)


def _dropped(scored: Scored, asked: Sequence[Tiebreak]) -> Message:
    codes = [tiebreak.code for tiebreak in asked if tiebreak not in scored.values]
    unrated = next(player for player in scored.section.tournament.seeding if not player.rating)
    if scored.section.name:
        dropped = warning(
            "The tiebreaks leave out {codes} in section {section}, since not everybody has a rating "
            "({name} has none).",
            codes=joined(codes),
            section=scored.section.name,
            name=unrated.name,
        )
    else:
        dropped = warning(
            "The tiebreaks leave out {codes}, since not everybody has a rating ({name} has none).",
            codes=joined(codes),
            name=unrated.name,
        )
    remedy = msg("If a rating for unrated players was announced, add it: {code}/U1400.", code=codes[0])
    return sentences(dropped, remedy)


def _displaced(scored: Scored) -> Iterator[Message]:
    for player in scored.section.entrants if scored.progress else ():
        if player.id in scored.progress and scored.progress[player.id].displaced:
            yield warning(
                "{name} advanced, but the next round was paired with somebody else in that place.",
                name=player.name,
            )


def _lapsed_playoffs(scored: Scored) -> Iterator[Message]:
    section = scored.section
    for playoff in section.settings.playoffs:
        if playoff not in scored.playoffs and (own := [i for i in playoff.players if i in section.ids]):
            first = section.tournament.by_id[own[0]].name if scored.team_sheets else own[0]
            yield warning(
                "The play-off of {names} after round {round} does not count, since the tie that it "
                "settled is gone. Remove it with `{remedy}`.",
                names=section.names(*own),
                round=playoff.round,
                remedy=action("playoff", players=[first], cancel=True),
            )


def _waiting_adjustments(section: Section) -> Iterator[Message]:
    for each in section.settings.adjustments:
        if each.player in section.ids and each.round > len(section.rounds):
            yield warning(
                "An adjustment for {name} belongs to round {round}, and counts once that round is paired.",
                name=section.names(each.player),
                round=each.round,
            )
