"""A knockout: one game a match, in a seeded bracket."""

from collections.abc import Sequence

from swissopt.models.errors import InputError, OutOfTurnError, SwissoptError
from swissopt.models.messages import Message, action, all_of, msg, sentences
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section
from swissopt.scoring.basis import Basis
from swissopt.systems.explainer import Background, Explainer
from swissopt.systems.features import Feature
from swissopt.systems.knockout.bracket import bracket_of
from swissopt.systems.knockout.breaches import overtaken, round_breaches
from swissopt.systems.knockout.explainer import KnockoutExplainer
from swissopt.systems.knockout.planning import plan_stage, undecided, with_seeds
from swissopt.systems.knockout.progress import progress_in
from swissopt.systems.protocol import Planned, System


def _is_decided(section: Section) -> bool:
    return bool(section.rounds) and bracket_of(section).is_over


class Knockout(System):
    name = "knockout"
    title = msg("Knockout, with a seeded bracket")
    summary = msg("A seeded bracket")
    supports = frozenset({Feature.COLORS, Feature.COLOR_LOT, Feature.BRACKET})
    basis = Basis(tiebreaks=(), progress=progress_in, is_decided=_is_decided)
    trf_type = "Knockout"

    def pair(self, section: Section) -> Planned:
        return plan_stage(section)

    def breaches(self, section: Section, round_: Round) -> list[Message]:
        return round_breaches(section, round_)

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        return KnockoutExplainer(section, round_, not self.breaches(section, section.part_of(round_)))

    def nothing_to_pair(self, sections: Sequence[Section]) -> SwissoptError:
        brackets = [bracket_of(section) for section in sections]
        if not any(bracket.stages for bracket in brackets):
            remedy = action("add_player")
            return InputError(
                msg("A knockout needs at least two players in one section. Use `{remedy}`.", remedy=remedy)
            )
        over = msg("The knockout is over, with no winner.")
        if champions := [b.section.names(b.champion) for b in brackets if b.champion]:
            over = msg("The knockout is over: {names} won.", names=all_of(champions))
        return OutOfTurnError(sentences(over, msg("See `{remedy}`.", remedy=action("standings"))))

    def rounds_for(self, entrants: int) -> int:
        return max(entrants - 1, 1).bit_length()

    def games_for(self, entrants: int) -> int:
        return entrants - 1

    def length(self, section: Section) -> int:
        """A stage with nothing but walkovers takes no round."""
        return max((stage.round or 0 for stage in bracket_of(section).stages), default=0)

    def kept_opening(self, section: Section, first: Round) -> Round:
        return with_seeds(section, first)

    def entry_refusal(self, section: Section, name: str) -> Message | None:
        if not section.rounds:
            return None
        can_redraw = all(round_.open_games == round_.games for round_ in section.rounds)
        redraw = msg("To draw it again, take round 1 back with `{remedy}` first.", remedy=action("unpair"))
        closed = msg("{name} cannot enter: the knockout has begun, and its bracket is drawn.", name=name)
        return sentences(closed, redraw if can_redraw else None)

    def undecided(self, section: Section) -> list[tuple[int, Game]]:
        return undecided(section)

    def overtaken(self, section: Section) -> list[tuple[int, Message]]:
        return overtaken(section)

    def odd_field(self, bye_points: Message | str) -> Message:
        return msg("Where the bracket is not full, the top seeds have a bye in round 1.")

    @property
    def decider(self) -> Message:
        return msg("In a knockout event the bracket decides every game.")
