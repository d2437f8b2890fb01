"""Estimated ratings for a terminal: a table of all players, and one player's working."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from swissopt.models.messages import Message, Voice, joined, msg, plural
from swissopt.models.outcome_labels import OUTCOMES
from swissopt.models.rating_lists import Speed
from swissopt.models.tournament import Tournament
from swissopt.reports.labels import NO_SECTION, titled, with_id
from swissopt.reports.rating_changes import (
    CHANGE,
    PERFORMANCE,
    change_text,
    footnote,
    hundredths,
    performance_text,
    with_sign,
)
from swissopt.reports.text import Column, Text, aligned, decimals, said
from swissopt.scoring.ratings.changes import (
    GAMES_FOR_FIRST_RATING,
    HIGHEST_FIRST_RATING,
    LOWEST_RATING,
    WIDEST_DIFFERENCE,
    Estimate,
    LeftOut,
    Line,
    Pace,
    Performance,
    Withheld,
)
from swissopt.scoring.ratings.k_factor import MOST_PER_PERIOD, KFactor, Source

_SPEEDS = {
    Speed.STANDARD: msg("By the time control, the rules for standard ratings apply."),
    Speed.RAPID: msg("By the time control, the rules for rapid ratings apply."),
    Speed.BLITZ: msg("By the time control, the rules for blitz ratings apply."),
    None: msg("The time control is too fast for any of FIDE's ratings."),
}
_LEFT_OUT = {
    LeftOut.NO_GAME: msg("left out: no game"),
    LeftOut.FORFEIT: msg("left out: not played"),
    LeftOut.IN_PLAY: msg("left out until it ends"),
    LeftOut.POSTPONED: msg("left out until it is played"),
    LeftOut.UNRATED_GAME: msg("left out: recorded as unrated"),
    LeftOut.UNRATED_OPPONENT: msg("left out: unrated opponent"),
    LeftOut.TOO_FAST: msg("left out: the time control is too fast for these ratings"),
    LeftOut.WIDE_GAP: msg("left out: a gap of 600 or more, with a rating above 2600"),
}
_SOURCES = {
    Source.LISTED: msg("It comes from the entry list."),
    Source.MASTER: msg("It is assumed, from a rating of 2400 or more."),
    Source.JUNIOR: msg("It is assumed, for a junior who is rated below 2300."),
    Source.USUAL: msg("It is assumed, for a player with 30 rated games who has never reached 2400."),
    Source.AGE_UNKNOWN: msg(
        "It is assumed, for an adult with 30 rated games who has never reached 2400. The age is not known."
    ),
}
_WITHHELD = {
    Withheld.TOO_FEW_GAMES: msg(
        "A first rating takes {games} games against rated opponents. FIDE pools them over 26 months.",
        games=GAMES_FOR_FIRST_RATING,
    ),
    Withheld.NO_POINTS: msg("FIDE ignores a first event without points, so there is no first rating."),
    Withheld.TOO_LOW: msg("FIDE publishes no rating below {lowest}.", lowest=LOWEST_RATING),
}


def estimates_table(tournament: Tournament, estimates: Sequence[Estimate], voice: Voice) -> str:
    parts = [said(titled(tournament, msg("Estimated FIDE rating changes")), voice)]
    has_sections = any(each.section for each in estimates)
    for name, group in groupby(estimates, key=lambda each: each.section):
        own = list(group)
        heading = msg("Section: {section}", section=name) if name else NO_SECTION
        parts.append(said(joined([heading if has_sections else None, _pace(own[0].pace)], ". "), voice))
        parts.append(aligned(_players(own), voice))
    return "\n\n".join([*parts, said(footnote(estimates), voice)])


def estimate_text(estimate: Estimate, voice: Voice) -> str:
    rating = estimate.player.rating
    heading = [
        msg("The estimated FIDE rating of {player}", player=with_id(estimate.player)),
        msg("Rating: {rating}.", rating=rating) if rating else msg("The player is unrated."),
        _pace(estimate.pace),
    ]
    parts = [
        "\n".join(said(line, voice) for line in heading),
        aligned(_rounds(estimate), voice) if estimate.lines else "",
        "\n".join(said(line, voice) for line in _steps(estimate)),
        said(footnote(()), voice),
    ]
    return "\n\n".join(filter(None, parts))


def _pace(pace: Pace) -> Message:
    if pace.minutes is None:
        return msg("The time control is not known, so the rules for standard ratings are assumed.")
    return _SPEEDS[pace.speed]


def _players(estimates: Sequence[Estimate]) -> list[Column]:
    return [
        Column(msg("Id"), [each.player.id for each in estimates], right=True),
        Column(msg("Name"), [each.player.name for each in estimates]),
        Column(msg("Rating"), [str(each.player.rating or "-") for each in estimates], right=True),
        Column("K", [str(each.k.value) if each.k else "-" for each in estimates], right=True),
        Column(msg("Games"), [str(each.games) for each in estimates], right=True),
        Column(msg("Score"), decimals(each.score for each in estimates), right=True),
        Column(msg("Expected"), [hundredths(each.expected) for each in estimates], right=True),
        Column(CHANGE, [change_text(each) for each in estimates], right=True),
        Column(msg("Est. rating"), [str(each.new_rating or "-") for each in estimates], right=True),
        Column(PERFORMANCE, [performance_text(each) for each in estimates], right=True),
    ]


def _rounds(estimate: Estimate) -> list[Column]:
    lines = estimate.lines
    differences = ["-" if line.difference is None else with_sign(line.difference) for line in lines]
    gains = [None if line.expected is None else (line.score or 0) - line.expected for line in lines]
    of_rated = [
        Column(msg("Difference"), differences, right=True),
        Column(msg("Expected"), [hundredths(line.expected) for line in lines], right=True),
        Column(msg("Gain"), [hundredths(gain, signed=True) for gain in gains], right=True),
    ]
    notes = Column(msg("Note"), [_note(line) for line in lines])
    return [
        Column(msg("Round"), [str(line.round) for line in lines], right=True),
        Column(msg("Opponent"), [with_id(line.opponent) if line.opponent else "-" for line in lines]),
        Column(msg("Rating"), [str((line.opponent and line.opponent.rating) or "-") for line in lines], True),
        Column(msg("Result"), [_result(line) for line in lines]),
        *(of_rated if estimate.k else []),
        *([notes] if any(notes.cells) else []),
    ]


def _result(line: Line) -> Message:
    return msg("postponed") if line.left_out is LeftOut.POSTPONED else OUTCOMES[line.outcome]


def _note(line: Line) -> Text:
    if line.left_out:
        return _LEFT_OUT[line.left_out]
    return msg("difference capped at {widest}", widest=WIDEST_DIFFERENCE) if line.is_capped else ""


def _steps(estimate: Estimate) -> Iterator[Message]:
    if estimate.performance is None:
        yield msg("No game counts for a rating.")
        return
    yield plural(
        "Score: {score} in {count} game that counts.",
        "Score: {score} in {count} games that count.",
        estimate.games,
        score=decimals([estimate.score])[0],
    )
    yield msg("Performance: {working}.", working=_sum(estimate.performance))
    if estimate.k:
        yield from _change(estimate, estimate.k)
    elif estimate.first:
        yield msg("With two draws against 1800 added: {working}.", working=_sum(estimate.first))
        if estimate.new_rating and estimate.first.rating > HIGHEST_FIRST_RATING:
            yield msg("A first rating is at most {highest}.", highest=HIGHEST_FIRST_RATING)
    if estimate.withheld:
        yield _WITHHELD[estimate.withheld]
    else:
        yield msg("Estimated rating: {rating}.", rating=estimate.new_rating)


def _sum(performance: Performance) -> Message:
    return msg(
        "{rating}, from an average of {average} and {difference} for {percent}%",
        rating=performance.rating,
        average=hundredths(performance.average),
        difference=with_sign(performance.difference),
        percent=performance.percent,
    )


def _change(estimate: Estimate, k: KFactor) -> Iterator[Message]:
    yield joined([msg("K is {k}.", k=k.unreduced), _SOURCES[k.source]], " ")
    if k.value < k.unreduced:
        yield msg(
            "K times the games may not exceed {most}, so K becomes {k}.", most=MOST_PER_PERIOD, k=k.value
        )
    yield msg(
        "Estimated change: {k} × ({score} - {expected}) = {exact}, which rounds to {change}.",
        k=k.value,
        score=hundredths(estimate.score),
        expected=hundredths(estimate.expected),
        exact=hundredths(estimate.exact_change, signed=True),
        change=with_sign(estimate.change or 0),
    )
