"""Which of a listed player's ratings counts, and what else an entry takes from the list."""

from dataclasses import replace
from typing import NamedTuple

from swissopt.formats.fide_list.reader import RatingList
from swissopt.models.errors import InputError
from swissopt.models.messages import Argument, Message, joined, msg, sentences
from swissopt.models.players import Player, fold
from swissopt.models.rating_lists import Listed, Rated, Speed, speed_of
from swissopt.models.settings import Settings
from swissopt.scoring.ratings.k_factor import K_COLUMN

_USED = {
    Speed.STANDARD: msg("Standard ratings are used."),
    Speed.RAPID: msg("Rapid ratings are used, and the standard rating of a player who has none."),
    Speed.BLITZ: msg("Blitz ratings are used, and the standard rating of a player who has none."),
}
_LISTS = {
    Speed.STANDARD: msg("the standard list"),
    Speed.RAPID: msg("the rapid list"),
    Speed.BLITZ: msg("the blitz list"),
}


class Choice(NamedTuple):
    speed: Speed  # the key in `Listed.ratings`
    reason: Message

    def of(self, listed: Listed) -> Rated | None:
        """FIDE rates the rapid and blitz games of a player who has only a standard rating from that one."""
        return listed.ratings.get(self.speed) or listed.ratings.get(Speed.STANDARD)


def choose(source: RatingList, settings: Settings, wanted: Speed | None) -> Choice:
    """Take the rating that the director wants, or else the one that the time control implies."""
    implied = speed_of(settings.time_control)
    if not source.is_combined:
        return Choice(Speed.STANDARD, _about_single(source, wanted, implied))
    if wanted:
        return Choice(wanted, _USED[wanted])
    why = (
        msg("That follows from the time control {control}.", control=settings.time_control)
        if implied
        else msg("The event has no time control that says otherwise.")
    )
    speed, other = implied or Speed.STANDARD, msg("Choose others with {speed}.", speed=Argument("speed"))
    return Choice(speed, sentences(_USED[speed], why, other))


def _about_single(source: RatingList, wanted: Speed | None, implied: Speed | None) -> Message:
    if source.named is None:
        return msg("{file} has one rating for each player, and does not say of which kind.", file=source.file)
    held = msg("By its name, {file} is {kind}.", file=source.file, kind=_LISTS[source.named])
    if wanted and wanted is not source.named:
        raise InputError(sentences(held, msg("Give {kind} or the combined one.", kind=_LISTS[wanted])))
    if not wanted and implied and implied is not source.named:
        doubt = msg("Its ratings are used, but the time control calls for {kind}.", kind=_LISTS[implied])
        return sentences(held, doubt).as_warning()
    return held


def listed_values(listed: Listed, choice: Choice) -> dict[str, str]:
    """Return what the list knows of a player, as cells of the entry list by their columns."""
    rating, k = choice.of(listed) or (None, None)
    values = {
        "fide_id": listed.fide_id,
        "rating": rating,
        K_COLUMN: k,
        "title": listed.title,
        "federation": listed.federation,
        "sex": listed.sex,
        "birth_date": listed.birth_year,
    }
    return {column: str(value) for column, value in values.items() if value}


def cell_of(player: Player, column: str) -> str:
    if column == K_COLUMN:
        return next((text for heading, text in player.other if fold(heading) == K_COLUMN), "")
    return str(getattr(player, column) or "")


def with_cell(player: Player, column: str, text: str, k_heading: str = K_COLUMN) -> Player:
    if column == K_COLUMN:
        return replace(player, other=tuple((dict(player.other) | {k_heading: text}).items()))
    return replace(player, **{column: int(text) if column == "rating" else text})  # type: ignore[arg-type]


def describe_listed(listed: Listed, choice: Choice) -> Message:
    rated = choice.of(listed)
    facts = [
        msg("FIDE id {number}", number=listed.fide_id),
        listed.title or None,
        listed.federation or None,
        msg("born {year}", year=listed.birth_year) if listed.birth_year else None,
        msg("rated {rating}", rating=rated.rating) if rated else msg("unrated"),
    ]
    return msg("{name} ({facts})", name=listed.name, facts=joined(facts))
