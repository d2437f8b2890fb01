"""Choose the round to explain, and the state of knowledge to explain it from."""

from dataclasses import replace

from swissopt.director.audit.records import known_before
from swissopt.director.progress import field_of, paired_round, require_pairable
from swissopt.formats.folder.records import Made
from swissopt.formats.folder.store import Folder
from swissopt.models.rounds import Color, Round
from swissopt.models.sections import sections_of
from swissopt.models.tournament import Tournament
from swissopt.solver.explain.inquiry import Verdict
from swissopt.solver.explain.words import Reason
from swissopt.systems.planning import plan_round
from swissopt.systems.registry import scheduled
from swissopt.systems.swiss.explainer import Explainer, WhyNot

_STEERED = "was changed by the look-ahead"


class RoundInquiry:
    """A paired round, or the next one as it would be paired. Call it while the folder is being read."""

    def __init__(self, folder: Folder, tournament: Tournament, number: int | None = None) -> None:
        self.notes: list[Reason] = []
        coming = len(tournament.rounds) + 1
        if number == coming or (number is None and not tournament.rounds):
            self.before, self.round = self._coming(tournament)
            self._origin = _STEERED
        else:
            self.round = paired_round(tournament, number)
            self.before, self._origin = self._known(folder, tournament)
        self.sections = sections_of(self.before)
        self._explainers: dict[str, Explainer] = {}

    def explainers(self) -> list[Explainer]:
        """One for each section that has a game or a bye. A table or a bracket has none."""
        if scheduled(self.before.settings.rules):
            return []
        paired = set(field_of(self.round))
        return [self.explainer_of(min(section.ids)) for section in self.sections if section.ids & paired]

    def explainer_of(self, player: str) -> Explainer:
        section = next(section for section in self.sections if player in section.ids)
        if section.name not in self._explainers:
            self._explainers[section.name] = Explainer(section, self.round, self._origin, self.notes)
        return self._explainers[section.name]

    def why_not(self, player: str, other: str | None) -> WhyNot:
        """Judge a game, or with None the bye. An explainer knows only the players of its own section."""
        explainer = self.explainer_of(player)
        if other is None or other in explainer.section.ids:
            return explainer.why_not(player, other)
        names = " and ".join(self.before.by_id[one].name for one in (player, other))
        text = f"{names} are in different sections, and each section is paired by itself."
        return WhyNot(Verdict.ILLEGAL, Reason("section", "", text))

    def _coming(self, tournament: Tournament) -> tuple[Tournament, Round]:
        require_pairable(tournament)
        text = f"Round {len(tournament.rounds) + 1} has not been paired. This is how it would be"
        if tournament.settings.first_color is None:
            tournament = replace(tournament, settings=replace(tournament.settings, first_color=Color.WHITE))
            text += ", if the lot gives White"
        self.notes.append(Reason("not-paired", "", f"{text}."))
        return tournament, plan_round(tournament).round

    def _known(self, folder: Folder, tournament: Tournament) -> tuple[Tournament, str]:
        number = self.round.number
        known = known_before(folder, tournament, number)
        if known.corrected:
            text = (
                f"A result was corrected after round {number} was paired. This goes by what was known then."
            )
            self.notes.append(Reason("corrected-since", "", text))
        # Whoever entered later can still ask, and a hand edit may have seated them.
        later = [p for p in tournament.players if p.id not in known.tournament.by_id]
        later = [replace(p, first_round=max(p.first_round, number + 1)) for p in later]
        before = replace(known.tournament, players=(*known.tournament.players, *later))
        if before.settings.first_color is None:
            before = replace(before, settings=replace(before.settings, first_color=_first_color(tournament)))
        if known.made is None:
            origin = "was imported or written by hand"
        elif _games(known.published) != _games(self.round):
            origin = "was edited by hand"
        else:
            origin = "was repaired" if known.made is Made.REPAIRED else _STEERED * before.settings.look_ahead
        return before, origin


def _games(round_: Round) -> set[tuple[str, str]]:
    return {(game.white, game.black) for game in round_.games}


def _first_color(tournament: Tournament) -> Color:
    """A hand-made folder may not say how the lot fell, but its first round shows it."""
    opening = tournament.rounds[0]
    paired, blacks = set(field_of(opening)), {game.black for game in opening.games}
    seated = blacks | {game.white for game in opening.games}
    for place, player in enumerate(p for p in tournament.seeding if p.id in paired):
        if player.id in seated:
            return Color.BLACK if (player.id in blacks) != (place % 2 == 1) else Color.WHITE
    return Color.WHITE
