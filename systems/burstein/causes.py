"""Why a pairing that is as good as the rules' own comes later in Burstein's order (4.3)."""

from fractions import Fraction

from swissopt.models.messages import Message, msg, sentences
from swissopt.solver.explain.audit import Difference
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.reasons import Cause, Kind
from swissopt.solver.graphs import Pair
from swissopt.systems.burstein.order import ranked


def figure(value: Fraction) -> str:
    return f"{float(value):.10g}"


class BursteinCauses(Causes):
    def index(self, player: int) -> tuple[Fraction, Fraction]:
        """A player's Buchholz and Sonneborn-Berger (1.7)."""
        buchholz, berger = (self.field.column(name)[player] for name in ("buchholz", "sonneborn_berger"))
        assert isinstance(buchholz, Fraction) and isinstance(berger, Fraction)
        return buchholz, berger

    def ranks_above(self, higher: int, lower: int) -> Message:
        """Name the first thing that puts one player ahead of another (1.8)."""
        names = {"higher": self.name(higher), "lower": self.name(lower)}
        (buchholz, berger), (other_buchholz, other_berger) = self.index(higher), self.index(lower)
        if buchholz != other_buchholz:
            return msg(
                "{higher} ranks above {lower} on Buchholz, {own} against {other}.",
                own=figure(buchholz),
                other=figure(other_buchholz),
                **names,
            )
        if berger != other_berger:
            return msg(
                "With equal Buchholz, {higher} ranks above {lower} on Sonneborn-Berger, "
                "{own} against {other}.",
                own=figure(berger),
                other=figure(other_berger),
                **names,
            )
        return msg(
            "With equal Buchholz and Sonneborn-Berger, {higher} ranks above {lower} by seeding.", **names
        )

    def _later(self, difference: Difference, asked: Pair | None) -> Cause:
        order, inside = difference.criterion, difference.scope.inside
        best, other = self.inquiry.best, difference.scope.search.partner
        # The first player to differ has a game in the rules' round, since floating is the last choice.
        player = next(
            one for one in ranked(self.field, inside) if inside >> best[one] & 1 and best[one] != other[one]
        )
        roles = {"player": player, "got": best[player], "instead": other[player]}
        values = {role: self.name(one) for role, one in roles.items()}
        if inside >> other[player] & 1:
            loses = msg("Then {player} would get {instead} in place of {got}.", **values)
            fault = sentences(
                None if asked and {player, other[player]} == set(asked) else loses,
                msg(
                    "{player} has the earlier turn, and gets the lowest-ranked opponent possible: {got}.",
                    **values,
                ),
                self.ranks_above(other[player], best[player]),
            )
        else:
            fault = msg(
                "Then {player} would move down. But {player} has the earlier turn and can meet {got}, "
                "and moving down is a player's last choice.",
                **values,
            )
        facts = {role: self.field.id_of(one) for role, one in roles.items()}
        return Cause(order.name, order.article, Kind.LATER, fault, self.ids(*roles.values()), facts)
