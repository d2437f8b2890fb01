"""Choose the round to explain, and the state of knowledge to explain it from."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from swissopt.director.acceleration import with_group_a_as_begun
from swissopt.director.answers import AboutGame, AboutPlayer, AboutProposal, AboutRound, Judgment
from swissopt.director.audit.records import Known, pairings_of
from swissopt.director.progress import chosen_sections, is_in_step, sections_to_pair
from swissopt.formats.folder.records import Made, Records
from swissopt.formats.store import State
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.messages import msg
from swissopt.models.progress import field_of, paired_round
from swissopt.models.rounds import Color, PlayerOutcome, Round
from swissopt.models.sections import Section, section_of, sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.rosters import teams_of
from swissopt.models.tournament import Tournament
from swissopt.scoring.sections import find_section
from swissopt.solver.explain.reasons import Kind, Reason, Verdict
from swissopt.solver.explain.summary import Progress
from swissopt.systems.event.length import is_fully_paired
from swissopt.systems.event.matches import has_teams
from swissopt.systems.event.planning import plan_round, plan_sections
from swissopt.systems.explainer import Background, Explainer, Origin, WhyNot
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system, system_of
from swissopt.systems.teams.explainer import TeamExplainer


class ExplainedRound:
    """A paired round, by default each section's latest, or the next one as it would be paired."""

    def __init__(
        self,
        state: State,
        number: int | None = None,
        section: str | None = None,
        *,
        wording_only: bool = False,
    ) -> None:
        self._state, self._number, self._wording_only = state, number, wording_only
        self._sections = chosen_sections(state.tournament, section)
        self._records = Records(state.archive)
        self._pairings: dict[int, list[Known]] = {}
        self._explainers: dict[str, Explainer] = {}

    @property
    def number(self) -> int:
        """The round that is asked about. Where the sections are apart, that of the foremost."""
        return self._number or max(1, *(len(section.rounds) for section in self._sections))

    def explainers(self) -> list[Explainer]:
        """Return one for each section that has the round, but for those whose criteria had nobody to pair."""
        having = [s for s in self._sections if len(s.rounds) >= (self._number or 1)]
        due = [s for s in self._sections if s.coming == self.number and not is_fully_paired(s)]
        found = map(self._explainer, having or due or self._sections)
        return [
            e
            for e in found
            if field_of(e.round) or Feature.CRITERIA not in system_of(e.section.settings).supports
        ]

    def explainer_of(self, player: str) -> Explainer:
        """Return the one for the section in which the player then was."""
        tournament = self._state.tournament
        section = section_of(tournament, player)
        # A table that ended early is still part of the event's later rounds, and can say why it has no game.
        if self._number or (is_in_step(tournament) and not section.settings.own_of(section.name).rounds):
            number = self._number or len(tournament.rounds)
            if is_fully_paired(section) and len(section.rounds) < number <= len(tournament.rounds):
                section = next(s for s in sections_of(tournament, number) if player in s.ids)
        explainer = self._explainer(section)
        others = (
            self._explainer(s) for s in sections_of(tournament) if len(s.rounds) >= explainer.round.number
        )
        return next((e for e in chain([explainer], others) if _has(e, player)), explainer)

    def _explainer(self, section: Section) -> Explainer:
        if section.name not in self._explainers:
            number = self._number or max(1, len(section.rounds))
            before, round_, background = (
                _coming(with_group_a_as_begun(self._state), section)
                if number == section.coming
                else self._paired(section, number)
            )
            system = pairing_system(before.settings)
            background = background._replace(wording_only=self._wording_only)
            self._explainers[section.name] = system.explainer(before.as_for_pairing(), round_, background)
        return self._explainers[section.name]

    def _paired(self, section: Section, number: int) -> tuple[Section, Round, Background]:
        round_ = paired_round(section.tournament, number)
        if Feature.CRITERIA not in system_of(section.settings).supports:
            # Such a system has no choice to justify, so its round is held against the present results.
            return section.with_rounds(section.rounds[: number - 1]), round_, Background()
        known = self._known(section, number)
        text = msg(
            "A result was corrected after round {round} was paired. This goes by what was known then.",
            round=number,
        )
        notes = (Reason("corrected-since", "", Kind.CORRECTED_SINCE, text),) if known.corrected else ()
        origin = _origin(known, round_, section)
        return _as_then(known, section, self._state.tournament), round_, Background(origin, notes)

    def _known(self, section: Section, number: int) -> Known:
        if number not in self._pairings:
            self._pairings[number] = pairings_of(self._state, number, self._records)
        return next(known for known in self._pairings[number] if section.ids - known.others)

    def about_player(self, player: str, as_team: bool = False) -> AboutPlayer:
        """With `as_team` the question is about the player's team."""
        explainer = self.explainer_of(player)
        number, why = explainer.round.number, explainer.why(entrant_in(explainer, player))
        if not isinstance(explainer, TeamExplainer):
            return AboutPlayer(number, why)
        return AboutPlayer(number, why if as_team else explainer.why_seated(player), why)

    def about_game(
        self, player: str, other: str | None, verdict_only: bool = False, as_team: bool = False
    ) -> AboutGame:
        """Judge a game, or with None the bye. In a team event, judge the match of the two players' teams."""
        explainer = self.explainer_of(player)
        judgment = _judgment(explainer, self.why_not(player, other))
        opponent = other
        if other and isinstance(explainer, TeamExplainer):
            opponent = entrant_in(explainer if _has(explainer, other) else self.explainer_of(other), other)
        return AboutGame(opponent, judgment, None if verdict_only else self.about_player(player, as_team))

    def why_not(self, player: str, other: str | None) -> WhyNot:
        explainer, name = self.explainer_of(player), self._state.tournament.by_id[player].name
        if isinstance(explainer, TeamExplainer):
            return _why_no_match(explainer, player, other)
        if player == other:
            raise InputError(msg("{name} was named twice. Name another player as the opponent.", name=name))
        if other is None or other in explainer.section.ids:
            return explainer.why_not(player, other)
        text = msg(
            "{a} and {b} are in different sections, and each section is paired by itself.",
            a=name,
            b=self._state.tournament.by_id[other].name,
        )
        return WhyNot(Verdict.ILLEGAL, Reason("section", "", Kind.OTHER_SECTION, text, (player, other)))

    def about_proposal(self, proposal: Round) -> AboutProposal:
        return AboutProposal(self.number, [_judgment(e, e.judge(proposal)) for e in self.explainers()])

    def about_round(self, most_causes: int | None, progress: Progress) -> AboutRound:
        return AboutRound(
            self.number,
            self._state.tournament,
            [e.overview(most_causes, progress) for e in self.explainers()],
        )


def entrant_in(explainer: Explainer, player: str) -> str:
    """Return the id by which an explainer knows a player, which in a team event is their team's."""
    if not isinstance(explainer, TeamExplainer):
        return player
    if player not in explainer.team_of:
        raise InputError(msg("The player with the id {id} was in no team of that round.", id=player))
    return explainer.team_of[player].id


def _has(explainer: Explainer, player: str) -> bool:
    return player in (explainer.team_of if isinstance(explainer, TeamExplainer) else explainer.section.ids)


def _why_no_match(explainer: TeamExplainer, player: str, other: str | None) -> WhyNot:
    team = entrant_in(explainer, player)
    name = explainer.team_of[player].name
    if other and not _has(explainer, other):
        text = msg("{name} meets only the teams of its own section.", name=name)
        return WhyNot(Verdict.ILLEGAL, Reason("section", "", Kind.OTHER_SECTION, text, (team,)))
    rival = other and entrant_in(explainer, other)
    if rival == team:
        raise InputError(
            msg("Both names lead to the team {name}. Name another team as the opponent.", name=name)
        )
    return explainer.why_not(team, rival)


def raise_any_dead_end(tournament: Tournament) -> None:
    """Raise DeadEndError if it is the next round's turn, and that round has no legal pairing."""
    with suppress(InputError, LimitError, OutOfTurnError):
        for section in sections_to_pair(tournament)[0]:
            plan_sections(tournament, [section], (), "fast")


def _judgment(explainer: Explainer, answer: WhyNot) -> Judgment:
    has_bye = {bye.player for bye in explainer.round.byes if bye.kind is PlayerOutcome.BYE}
    new_byes = [player for player in answer.byes if player in explainer.section.ids and player not in has_bye]
    return Judgment(explainer.section, explainer.caveats, answer, new_byes)


def _coming(tournament: Tournament, section: Section) -> tuple[Section, Round, Background]:
    sections_to_pair(tournament, section.name)
    number = section.coming
    text = msg("Round {round} has not been paired. This is how it would be.", round=number)
    if tournament.settings.first_color is None:
        tournament = replace(tournament, settings=replace(tournament.settings, first_color=Color.WHITE))
        if Feature.COLOR_LOT in system_of(section.settings).supports:
            text = msg(
                "Round {round} has not been paired. This is how it would be, if the lot gives White.",
                round=number,
            )
    note = Reason("not-paired", "", Kind.NOT_YET_PAIRED, text)
    # Nothing else can make a round that has just been planned differ from the rules' own.
    section = find_section(tournament, section.name)
    plan = plan_round if len(section.ids) == len(tournament.players) else plan_sections
    return (
        section,
        plan(tournament, sections=[section], allow=(), solver="fast").round,
        Background(Origin.LOOK_AHEAD, (note,)),
    )


def _as_then(known: Known, section: Section, tournament: Tournament) -> Section:
    """Return a section as it stood before a round. Whoever entered later can still ask, so they are added."""
    number, then = known.published.number, known.tournament
    later = [p for p in section.tournament.players if p.id not in then.by_id]
    later = [replace(p, first_round=max(p.first_round, number + 1)) for p in later]
    before = replace(then, players=(*then.players, *later))
    if before.settings.first_color is None:
        shown = team_section(section).tournament if has_teams(section.settings) else tournament
        before = replace(before, settings=replace(before.settings, first_color=first_color_shown(shown)))
    # The section may have been renamed since, or a player moved, so it is known by most of its players.
    found = max(sections_of(before, number - 1), key=lambda each: len(each.ids & section.ids))
    return _numbered_as_then(found, then) if later and has_teams(found.settings) else found


def _numbered_as_then(section: Section, then: Tournament) -> Section:
    """Keep the teams' pairing numbers, which those who entered later could shift by their ratings."""
    order = tuple(team.name for team in teams_of(section._replace(ids=section.ids.intersection(then.by_id))))
    settings = replace(section.settings, teams=replace(section.settings.teams, order=order))
    return section._replace(tournament=replace(section.tournament, settings=settings))


def _origin(known: Known, round_: Round, section: Section) -> Origin:
    if known.made is None:
        return Origin.IMPORTED
    if _games(section.part_of(known.published)) != _games(section.part_of(round_)):
        return Origin.EDITED
    if known.made is Made.REPAIRED:
        return Origin.REPAIRED
    return (
        Origin.LOOK_AHEAD if known.tournament.settings.of_section(section.name).look_ahead else Origin.RULES
    )


def _games(round_: Round) -> set[tuple[str, str]]:
    return {(game.white, game.black) for game in round_.games}


def first_color_shown(tournament: Tournament) -> Color:
    """A hand-made folder may not say how the lot fell, but its first round shows it."""
    opening = tournament.rounds[0]
    paired, blacks = set(field_of(opening)), {game.black for game in opening.games}
    seated = blacks | {game.white for game in opening.games}
    for place, player in enumerate(p for p in tournament.seeding if p.id in paired):
        if player.id in seated:
            return Color.BLACK if (player.id in blacks) != (place % 2 == 1) else Color.WHITE
    return Color.WHITE
