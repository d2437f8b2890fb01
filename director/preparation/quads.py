"""Split a field by rating into round robins of four, as US Chess rule 30G does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from swissopt.formats.store import Outcome, State
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.messages import Message, action, all_of, joined, msg, plural, warning
from swissopt.models.players import Player, fold
from swissopt.models.sections import Section, sections_of
from swissopt.models.settings import SectionSettings, Settings
from swissopt.models.tournament import Tournament
from swissopt.scoring.codes import is_known, parse_tiebreaks
from swissopt.scoring.sections import find_section
from swissopt.systems.event.matches import has_teams
from swissopt.systems.registry import FOR_QUAD_REMAINDERS, FOR_SMALL_FIELDS, system_of

_SIZE = 4
_ROUNDS = 3

Groups = dict[str, list[Player]]  # by the names of the new sections, strongest first


def split_into_quads(state: State, name: str | None = None) -> Outcome[Groups]:
    """Replace a section that has not started, or the whole field, with quads and perhaps a small Swiss."""
    tournament = state.tournament
    section = _chosen(tournament, name)
    groups = _groups(section)
    _require_free(groups, tournament)
    settings = _with_groups(tournament.settings, section, groups)
    if len(section.ids) == len(tournament.players):
        settings = replace(settings, rounds=_ROUNDS)
    home = {player.id: group for group, players in groups.items() for player in players}
    players = tuple(replace(p, section=home.get(p.id, p.section)) for p in tournament.players)
    after = replace(tournament, settings=settings, players=players)
    return Outcome(state.with_tournament(after), groups, tuple(_notes(section, groups, settings)))


def _chosen(tournament: Tournament, name: str | None) -> Section:
    sections = sections_of(tournament) if name is None else [find_section(tournament, name)]
    if len(sections) > 1:
        raise InputError(
            msg(
                "The entry list already has sections: {sections}. To split the whole field, empty its "
                "`section` column. To split one section, make the tournament without quads, and then use "
                "`{remedy}`.",
                sections=all_of(section.name for section in sections if section.name),
                remedy=action("quads", section=...),
            )
        )
    (section,) = sections
    if has_teams(section.settings):
        raise InputError(
            msg(
                "Quads are for players, and would split the teams. For groups of teams, give each team a "
                "`section` in the entry list, and use the rules {rules!r}.",
                rules="team-round-robin",
            )
        )
    if any(round_.games for round_ in section.rounds):
        problem = msg("Round 1 is paired, so it is too late to split the players into quads.")
        raise OutOfTurnError(section.about(problem))
    return section


def _counts(player: Player) -> bool:
    """A house player, or one who withdrew before round 1, takes no place in a quad."""
    return not player.house and player.last_round != 0


def _groups(section: Section) -> Groups:
    field = list(filter(_counts, section.entrants))
    if len(field) < _SIZE:
        problem = msg("Quads need four players at least, and the field has {count}.", count=len(field))
        raise InputError(section.about(problem))
    # One to three players cannot make a section, so the lowest quad joins them in a Swiss.
    quads = len(field) // _SIZE - bool(len(field) % _SIZE)
    groups = {f"Quad {n + 1}": field[n * _SIZE : (n + 1) * _SIZE] for n in range(quads)}
    if rest := field[quads * _SIZE :]:
        groups["Swiss"] = rest
    groups[list(groups)[-1]] += [player for player in section.entrants if not _counts(player)]
    return {f"{section.name} {name}".strip(): players for name, players in groups.items()}


def _is_quad(players: Sequence[Player]) -> bool:
    return sum(map(_counts, players)) == _SIZE


def _require_free(groups: Groups, tournament: Tournament) -> None:
    taken = {fold(player.section) for player in tournament.players}
    for name in groups:
        if fold(name) in taken:
            raise InputError(
                msg("There is a section {section} already. Rename it in players.csv first.", section=name)
            )


def _with_groups(settings: Settings, section: Section, groups: Groups) -> Settings:
    """Each group takes over the settings of the section that was split, and its share of the boards."""
    parent = settings.own_of(section.name)
    settings = replace(settings, sections=tuple(own for own in settings.sections if own != parent))
    board = parent.first_board
    for name, players in groups.items():
        own = replace(parent, name=name, variant=None, rounds=_ROUNDS, first_board=board, based_on=None)
        own = _as_quad(own, section.settings) if _is_quad(players) else _as_swiss(own, section.settings)
        # A table that the director wrote for this group beforehand wins.
        settings = settings.with_own(own.overlaid(replace(settings.own_of(name), rounds=None)))
        board = board and board + len(players) // 2
    limits = (
        (each, who)
        for name, who in settings.section_limits
        for each in (groups if fold(name) == fold(section.name) else [name])
    )
    return replace(settings, section_limits=tuple(dict(limits).items()))


def _as_quad(own: SectionSettings, before: Settings) -> SectionSettings:
    # The default order is written out, since one that is later announced for the Swiss might be barred here.
    has_default = before.tiebreaks is None or _has_swiss_tiebreaks(before)
    return replace(
        own,
        rules=FOR_SMALL_FIELDS.name,
        tiebreaks=FOR_SMALL_FIELDS.tiebreaks if has_default else own.tiebreaks,
        acceleration="" if before.acceleration else None,
        look_ahead=False if before.look_ahead else None,
    )


def _as_swiss(own: SectionSettings, before: Settings) -> SectionSettings:
    rules = FOR_QUAD_REMAINDERS.name if system_of(before).sets_length else own.rules
    return replace(own, rules=rules, acceleration="" if before.acceleration else None)


def _has_swiss_tiebreaks(settings: Settings) -> bool:
    codes = list(filter(is_known, settings.tiebreaks or ()))
    return any(map(FOR_SMALL_FIELDS.basis.bars, parse_tiebreaks(codes)))


def _notes(section: Section, groups: Groups, settings: Settings) -> Iterator[Message]:
    if quads := [name for name, players in groups.items() if _is_quad(players)]:
        yield plural(
            "There is {count} quad, a round robin of three rounds: {sections}.",
            "There are {count} quads, each a round robin of three rounds: {sections}.",
            len(quads),
            sections=joined(quads),
        )
    for name in groups.keys() - quads:
        yield msg(
            "The lowest {players} players are in section {section}, a Swiss of three rounds under the "
            "{rules} rules.",
            players=sum(map(_counts, groups[name])),
            section=name,
            rules=system_of(settings.of_section(name)).name,
        )
    if section.settings.rounds not in (None, _ROUNDS):
        yield msg("Quads end with round 3, not {stated}.", stated=section.settings.rounds)
    if quads and _has_swiss_tiebreaks(section.settings):
        yield msg(
            "The announced tiebreaks do not all apply in a round robin, so the quads use these: {codes}.",
            codes=joined(FOR_SMALL_FIELDS.tiebreaks),
        )
    if section.name and any(fold(prize.section) == fold(section.name) for prize in settings.prizes):
        yield warning(
            "Some prizes name section {section}, which nobody is in now. In tournament.toml, give each of "
            "them one of the new sections.",
            section=section.name,
        ).in_forms(
            msg(
                "Some prizes name section {section}, which nobody is in now. In Settings, give each "
                "of them one of the new sections.",
                section=section.name,
            )
        )
