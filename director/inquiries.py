"""Choose the round to explain, and the state of knowledge to explain it from."""

from contextlib import suppress
from dataclasses import replace

from swissopt.director.answers import AboutGame, AboutPlayer, AboutProposal, AboutRound, Judgment
from swissopt.director.audit.records import Known, known_when_paired
from swissopt.director.progress import require_pairable
from swissopt.formats.folder.records import Made
from swissopt.formats.store import State
from swissopt.models.errors import InputError, LimitError, OutOfTurnError
from swissopt.models.messages import msg
from swissopt.models.progress import field_of, paired_round
from swissopt.models.rounds import Color, PlayerOutcome, Round
from swissopt.models.sections import Section, sections_of
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.reasons import Kind, Reason, Verdict
from swissopt.solver.explain.summary import Progress
from swissopt.systems.event.length import with_length
from swissopt.systems.event.planning import plan_round
from swissopt.systems.explainer import Background, Explainer, Origin, WhyNot
from swissopt.systems.features import Feature
from swissopt.systems.registry import pairing_system, system_of


class ExplainedRound:
    """A paired round, by default the latest, or the next one as it would be paired."""

    def __init__(self, state: State, number: int | None = None) -> None:
        paired = len(state.tournament.rounds)
        if number == paired + 1 or (number is None and not paired):
            self.before, self.round, self._background = _coming(state.tournament)
        else:
            self.round = paired_round(state.tournament, number)
            self.before, self._background = _known(state, self.round)
        self._sections = sections_of(self.before)
        self._explainers: dict[str, Explainer] = {}

    def explainers(self) -> list[Explainer]:
        """Return one for each section, but for those whose criteria had nobody to pair."""
        paired = set(field_of(self.round))
        return [
            self._explainer(section)
            for section in self._sections
            if section.ids & paired or Feature.CRITERIA not in system_of(section.settings).supports
        ]

    def explainer_of(self, player: str) -> Explainer:
        return self._explainer(next(section for section in self._sections if player in section.ids))

    def _explainer(self, section: Section) -> Explainer:
        if section.name not in self._explainers:
            system = pairing_system(section.settings)
            self._explainers[section.name] = system.explainer(section, self.round, self._background)
        return self._explainers[section.name]

    def about_player(self, player: str) -> AboutPlayer:
        return AboutPlayer(self.round.number, self.explainer_of(player).why(player))

    def about_game(self, player: str, other: str | None, verdict_only: bool = False) -> AboutGame:
        """Judge a game, or with None the bye."""
        judgment = _judgment(self.explainer_of(player), self.why_not(player, other))
        return AboutGame(other, judgment, None if verdict_only else self.about_player(player))

    def why_not(self, player: str, other: str | None) -> WhyNot:
        explainer, name = self.explainer_of(player), self.before.by_id[player].name
        if player == other:
            raise InputError(msg("{name} was named twice. Name another player as the opponent.", name=name))
        if other is None or other in explainer.section.ids:
            return explainer.why_not(player, other)
        text = msg(
            "{a} and {b} are in different sections, and each section is paired by itself.",
            a=name,
            b=self.before.by_id[other].name,
        )
        return WhyNot(Verdict.ILLEGAL, Reason("section", "", Kind.OTHER_SECTION, text, (player, other)))

    def about_proposal(self, proposal: Round) -> AboutProposal:
        return AboutProposal(self.round.number, [_judgment(e, e.judge(proposal)) for e in self.explainers()])

    def about_round(self, most_causes: int | None, progress: Progress) -> AboutRound:
        return AboutRound(
            self.round.number, self.before, [e.overview(most_causes, progress) for e in self.explainers()]
        )


def raise_any_dead_end(tournament: Tournament) -> None:
    """Raise DeadEndError if it is the next round's turn, and that round has no legal pairing."""
    with suppress(InputError, LimitError, OutOfTurnError):
        require_pairable(tournament)
        plan_round(tournament)


def _judgment(explainer: Explainer, answer: WhyNot) -> Judgment:
    has_bye = {bye.player for bye in explainer.round.byes if bye.kind is PlayerOutcome.BYE}
    new_byes = [player for player in answer.byes if player in explainer.section.ids and player not in has_bye]
    return Judgment(explainer.section, explainer.caveats, answer, new_byes)


def _coming(tournament: Tournament) -> tuple[Tournament, Round, Background]:
    require_pairable(with_length(tournament)[0])
    number = len(tournament.rounds) + 1
    text = msg("Round {round} has not been paired. This is how it would be.", round=number)
    if tournament.settings.first_color is None:
        tournament = replace(tournament, settings=replace(tournament.settings, first_color=Color.WHITE))
        if Feature.COLOR_LOT in system_of(tournament.settings).supports:
            text = msg(
                "Round {round} has not been paired. This is how it would be, if the lot gives White.",
                round=number,
            )
    note = Reason("not-paired", "", Kind.NOT_YET_PAIRED, text)
    # Nothing else can make a round that has just been planned differ from the rules' own.
    return tournament, plan_round(tournament).round, Background(Origin.LOOK_AHEAD, (note,))


def _known(state: State, round_: Round) -> tuple[Tournament, Background]:
    tournament, number = state.tournament, round_.number
    if Feature.CRITERIA not in system_of(tournament.settings).supports:
        # Such a system has no choice to justify, so its round is held against the results as they now stand.
        return replace(tournament, rounds=tournament.rounds[: number - 1]), Background()
    known = known_when_paired(state, number)
    text = msg(
        "A result was corrected after round {round} was paired. This goes by what was known then.",
        round=number,
    )
    notes = (Reason("corrected-since", "", Kind.CORRECTED_SINCE, text),) if known.corrected else ()
    # Whoever entered later can still ask, and a hand edit may have seated them.
    later = [p for p in tournament.players if p.id not in known.tournament.by_id]
    later = [replace(p, first_round=max(p.first_round, number + 1)) for p in later]
    before = replace(known.tournament, players=(*known.tournament.players, *later))
    if before.settings.first_color is None:
        before = replace(before, settings=replace(before.settings, first_color=first_color_shown(tournament)))
    return before, Background(_origin(known, round_), notes)


def _origin(known: Known, round_: Round) -> Origin:
    if known.made is None:
        return Origin.IMPORTED
    if _games(known.published) != _games(round_):
        return Origin.EDITED
    if known.made is Made.REPAIRED:
        return Origin.REPAIRED
    return Origin.LOOK_AHEAD if known.tournament.settings.look_ahead else Origin.RULES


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
