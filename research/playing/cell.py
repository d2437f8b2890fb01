"""One variant at one point of a sweep, and the digests by which its results are recognized."""

from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from functools import cached_property
from hashlib import sha256

from swissopt.models.settings import Settings
from swissopt.research.own.fingerprints import Fingerprint
from swissopt.research.own.functions import OwnFunction, OwnMetric
from swissopt.research.playing.design import Design
from swissopt.research.playing.outcomes import OutcomeModel
from swissopt.research.playing.population import Population, Rates


@dataclass(frozen=True)
class Cell:
    """All that a simulated tournament needs, but for its luck. Each field goes into the digests."""

    variant: str
    sweep: tuple[tuple[str, str], ...]
    settings: Settings
    population: Population
    outcomes: OutcomeModel
    rates: Rates
    design: Design
    metrics: tuple[OwnMetric, ...] = ()
    criteria: tuple[Fingerprint, ...] = ()  # of the researcher's own, which `settings` only names

    @cached_property
    def digest(self) -> str:
        """Of all that affects this cell's rows, but for the seed. Its names affect none."""
        rules = self.settings.variant and replace(self.settings.variant, name="")
        unnamed = replace(self, variant="", sweep=(), settings=replace(self.settings, variant=rules))
        return sha256(_spelled(unnamed).encode()).hexdigest()

    @cached_property
    def games_key(self) -> str:
        """The same for cells that play the same games, and differ only in how they rank and measure."""
        return replace(self, settings=replace(self.settings, tiebreaks=None), metrics=()).digest

    @property
    def own_code(self) -> list[Fingerprint]:
        model = [self.outcomes.model.code] if isinstance(self.outcomes.model, OwnFunction) else []
        return [*self.criteria, *model, *(metric.own.code for metric in self.metrics)]


def _spelled(value: object) -> str:
    """A repr without what is at its default, so that a record can gain a field and keep its digest."""
    if type(value) is tuple:
        return f"({', '.join(map(_spelled, value))})"
    if not is_dataclass(value):
        return repr(value)
    given = []
    for field in (field for field in fields(value) if field.repr):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if (text := _spelled(getattr(value, field.name))) != _spelled(default):
            given.append(f"{field.name}={text}")
    return f"{type(value).__name__}({', '.join(given)})"
