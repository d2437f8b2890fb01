"""Explain a round in Dubov's terms."""

from functools import cached_property

from swissopt.models.messages import msg
from swissopt.systems.dubov.causes import DubovCauses
from swissopt.systems.dubov.opponents import DubovOpponents
from swissopt.systems.swiss.pulling_up import PullingUpExplainer


class DubovExplainer(PullingUpExplainer):
    natural_pairing = msg(
        "Once a bracket has its upfloaters and its two sides, one side in order of opponents' average "
        "rating meets the other in order of seeding."
    )

    @cached_property
    def _causes(self) -> DubovCauses:
        return DubovCauses(self.inquiry, self.section.tournament)

    @cached_property
    def opponents(self) -> DubovOpponents:
        return DubovOpponents(self._causes)
