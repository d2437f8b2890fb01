"""What a pairing system is. A new one subclasses `System`, and overrides only what is its own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from swissopt.models.errors import InputError, InvalidPairingError, SwissoptError
from swissopt.models.messages import Message, action, all_of, itemized, msg, plural, sentences
from swissopt.models.players import Player
from swissopt.models.position import Pairing
from swissopt.models.rounds import Game, Round
from swissopt.models.sections import Section
from swissopt.models.settings import FixedBoard
from swissopt.scoring.basis import Basis
from swissopt.systems.explainer import Background, BasicExplainer, Explainer
from swissopt.systems.features import Feature, lack_of

Solver = Literal["fast", "plain"]


class Planned(NamedTuple):
    """A section's next round: its games and allocated byes, if it has any."""

    round: Round
    messages: Sequence[Message] = ()
    forced: tuple[FixedBoard, ...] = ()  # the games that break a rule, as the director allowed


class System(ABC):
    """A way to pair one section. Each method reads the rules, the length and the rounds from the section."""

    name: str  # as `rules` spells it in the settings
    title: Message  # for the announcement
    summary: Message  # for the list of rules
    is_for_research = False  # True keeps it out of the choices that a director is offered
    supports: frozenset[Feature] = frozenset({Feature.COLORS, Feature.ABSENCES, Feature.SCORING_BYES})
    basis = Basis()  # how its standings rank
    short_name = ""  # FIDE's word for it, which is also the engine's flag and may stand in record 092
    trf_code = ""  # for record 192, if other programs know the system
    trf_aliases: tuple[str, ...] = ()  # further codes that are read as this system
    trf_type = "Swiss-System"  # for record 092

    @property
    def tiebreaks(self) -> tuple[str, ...]:
        """The codes that apply unless the settings name others."""
        return self.basis.tiebreaks

    def entrants(self, section: Section) -> Section:
        """Return the section of those who are paired and ranked: its players, or else its teams."""
        return section

    def entrant_of(self, section: Section, player: str) -> Player:
        """Return the one of `entrants` whom a player stands for."""
        return section.tournament.by_id[player]

    # Pairing

    @abstractmethod
    def pair(self, section: Section) -> Planned:
        """Return the section's next round, which is empty if the section has nobody left to pair."""

    def breaches(self, section: Section, round_: Round) -> list[Message]:
        """Return the hard rules that `round_` breaks. `section` is as it stood before that round."""
        return []

    def plan(self, section: Section, allow: Collection[str], solver: Solver) -> Planned:
        """Pair the section and check the answer. `allow` and `solver` are for systems that use the solver."""
        planned = self.pair(section)
        require_valid(planned.round, self.breaches(section, planned.round))
        return planned

    def explainer(self, section: Section, round_: Round, background: Background) -> Explainer:
        """Return what answers questions about a round. `section` is as it stood before that round."""
        is_sound = not self.breaches(section, section.part_of(round_))
        return BasicExplainer(section, round_, self.name, by_the_rules=is_sound)

    def nothing_to_pair(self, sections: Sequence[Section]) -> SwissoptError:
        """Return the error for a round in which no section has a game."""
        present = [section.names(player) for section in sections for player in section.present()]
        return InputError(_too_few(sections[0].coming, present))

    def resting(self, section: Section) -> Collection[str]:
        """Return the ids of those whose bye in the next round would only let a teammate step in."""
        return ()

    def board_breaches(self, section: Section, board: FixedBoard) -> list[Message]:
        """With FIXED_BOARDS: return the hard rules that this board would break in the next round."""
        return []

    def reseat(self, section: Section, field: set[str], waiting: set[str], movable: list[Game]) -> Pairing:
        """With REPAIR: pair those `waiting`, of the round's whole `field`, breaking up the fewest games."""
        raise InputError(self.refusal(Feature.REPAIR))

    # Length

    def rounds_for(self, entrants: int) -> int | None:
        """Return how many rounds a field of that size takes, or None if the director chooses."""
        return None

    def games_for(self, entrants: int) -> int | None:
        """Return how many games a field of that size plays in all, or None if the director chooses."""
        rounds = self.rounds_for(entrants)
        return None if rounds is None else entrants // 2 * rounds

    def length(self, section: Section) -> int | None:
        """Return the section's last round as things stand, or None if the director chooses."""
        return self.rounds_for(len(section.ids))

    @property
    def sets_length(self) -> bool:
        """Whether the number of rounds follows from the field."""
        return self.rounds_for(2) is not None

    # What round 1 settles

    def kept_order(self, section: Section) -> Sequence[str] | None:
        """Return the ids in an order that no later edit may shift. It is saved in the column `seed`."""
        return None

    def team_order(self, section: Section) -> Sequence[str]:
        """With TEAMS: return their names in an order that no later edit may shift. It is saved as `order`."""
        return ()

    def kept_opening(self, section: Section, first: Round) -> Round:
        """Return round 1 with whatever later rounds must be able to read from this section's rows."""
        return first

    def fixtures(self, section: Section) -> Mapping[int, Sequence[tuple[str, str]]]:
        """With SCHEDULE: return the `entrants` who meet in each round that is still to be paired."""
        return {}

    def drawn(self, section: Section, number: int) -> Sequence[tuple[str, str]]:
        """With SCHEDULE: return the `entrants` who are due to meet in a round, be it paired or not."""
        return ()

    # Entrants who come and go

    def entry_refusal(self, section: Section, name: str) -> Message | None:
        """Return why nobody new can enter any more, if that is so."""
        return None

    def seat(self, section: Section, player: Player) -> list[Message] | None:
        """Find a place for a late or returning entrant. None says that `kept_order` has not changed."""
        return None

    def withdrawal_notes(self, section: Section, player: Player) -> list[Message]:
        return []

    # What the director is shown

    def coming_notes(self, section: Section) -> list[Message]:
        """Return what to say as the next round is paired."""
        return []

    def free_rounds(self, section: Section) -> set[tuple[int, str]]:
        """Return each paired round and id for which the system had no game, and which is no absence."""
        return set()

    def undecided(self, section: Section) -> list[tuple[int, Game]]:
        """Return the games, after their rounds' numbers, whose result does not yet say who advances."""
        return []

    def overtaken(self, section: Section) -> list[tuple[int, Message]]:
        """Return a warning for each paired round that the present results no longer lead to."""
        return []

    def gaps(self, section: Section) -> list[tuple[int, Message]]:
        """Return a warning for each thing that a paired round lacks, or gives for nothing."""
        return []

    def odd_field(self, bye_points: Message | str) -> Message:
        """Return what the announcement says of the player who is left over."""
        return msg("In an odd field, the player left without an opponent scores {points}.", points=bye_points)

    @property
    def decider(self) -> Message:
        """The sentence that says why the director has no choice."""
        return msg("In a {system} event the system decides every game.", system=self.name)

    def refusal(self, feature: Feature) -> Message:
        """Return why a step that needs this feature cannot be taken, and what to do instead."""
        if feature is Feature.BRACKET:
            return msg(
                "Players advance only in a knockout, and this tournament has {rules} rules. "
                "A draw needs nothing more.",
                rules=self.name,
            )
        if feature is Feature.SCHEDULE:
            return self._no_schedule()
        if feature is Feature.SCORING_BYES and Feature.ABSENCES not in self.supports:
            feature = Feature.ABSENCES
        return sentences(self.decider, lack_of(feature))

    def require(self, feature: Feature) -> None:
        """Raise InputError unless the system supports the feature."""
        if feature not in self.supports:
            raise InputError(self.refusal(feature))

    def _no_schedule(self) -> Message:
        why = msg(
            "Only a round robin has a schedule. Under the {rules} rules each round depends on the results "
            "before it.",
            rules=self.name,
        )
        if Feature.BRACKET in self.supports:
            return sentences(why, msg("See the bracket in `{remedy}`.", remedy=action("report")))
        return sentences(why, msg("Use `{remedy}`.", remedy=action("pair")))


def require_valid(round_: Round, breaches: Sequence[Message]) -> None:
    """Stop a round that swissopt made from being saved, if it breaks a hard rule."""
    if breaches:
        heading = msg(
            "Round {round} failed its check and was not saved. This is a fault in swissopt:",
            round=round_.number,
        )
        raise InvalidPairingError(itemized(heading, breaches))


def left_out(section: Section, player: str) -> Message:
    """Return the warning for the only player of a section."""
    return msg("{name} has nobody to play, and is left out.", name=section.names(player)).as_warning()


def _too_few(number: int, present: Sequence[Message]) -> Message:
    remedy = msg(
        "Use `{add}` or `{back}`, or check the columns `first_round`, `last_round` and `byes` of "
        "players.csv.",
        add=action("add_player"),
        back=action("return_player"),
    )
    if not present:
        nobody = msg("Round {round} needs at least two players, and nobody is left to pair.", round=number)
        return sentences(nobody, remedy)
    few = plural(
        "Round {round} needs at least two players, and only {names} is left to pair.",
        "Round {round} needs at least two players in one section, and only {names} are left to pair.",
        len(present),
        round=number,
        names=all_of(present),
    )
    return sentences(few, remedy)
