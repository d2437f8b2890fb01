"""The steps that say where a player stands in their score group, and whom that would have them meet."""

from swissopt.models.messages import Message, msg, plural, sentences
from swissopt.solver.bitsets import first, members, set_of
from swissopt.solver.explain.causes import Causes
from swissopt.solver.explain.lines import Halves
from swissopt.solver.explain.natural import Group, Natural
from swissopt.solver.explain.reasons import Kind, Reason
from swissopt.solver.explain.words import listed, ordinal, points


class Places:
    def __init__(self, causes: Causes, natural: Natural) -> None:
        self.causes, self.field, self.rules = causes, causes.field, causes.inquiry.rules
        self.name, self.natural, self.partner = causes.name, natural, causes.inquiry.best
        levels = (*self.rules.levels, *self.rules.procedure.levels)
        self._group_rule = next((c for c in levels if c.keeps_groups), self.rules.order)

    def step(self, kind: Kind, text: Message, /, *players: int, **facts: object) -> Reason:
        """Return a step that rests on the rule that keeps players in their score groups."""
        rule = self._group_rule
        return Reason(rule.name, rule.article, kind, text, self.causes.ids(*players), facts)

    def _place(self, player: int) -> int:
        return player - first(self.natural.group_of[player].players) + 1

    def _score(self, player: int) -> Message:
        return points(self.field.players[player].score)

    def standing(self, player: int, natural: int | None = None) -> Reason:
        size, place = self.natural.group_of[player].players.bit_count(), self._place(player)
        values = {
            "name": self.name(player),
            "score": self._score(player),
            "place": ordinal(place),
            "size": size,
        }
        if size == 1:
            text = msg("{name} is the only player on {score}.", **values)
        elif len(self.natural.groups) == 1 and self.field.position.round == 1:
            text = msg("{name} is seeded {place} of {size}.", **values)
        else:
            text = msg("{name} is seeded {place} of the {size} players on {score}.", **values)
        natural = self.natural.opponent.get(player) if natural is None else natural
        return self.step(
            Kind.PLACE_IN_GROUP,
            text,
            player,
            score=self.field.players[player].score,
            place=place,
            group_size=size,
            natural=None if natural is None else self.field.id_of(natural),
        )

    def by_lot(self, player: int) -> Reason:
        rule, standing = (self.rules.order, *self.rules.levels)[-1], self.standing(player)
        text = sentences(standing.message, msg("Scores and colors come first."), rule.meaning)
        return standing._replace(rule=rule.name, article=rule.article, message=text)

    def in_halves(self, player: int, halves: Halves) -> Reason:
        """Whom the player would meet, once it is settled who plays inside the group."""
        natural = halves.natural(player)
        values = {"name": self.name(player), "natural": self.placed(natural)}
        if len(halves.top) == 1:
            text = msg("The only other player to pair in the group is {natural}.", **values)
        elif self.rules.pattern == "adjacent":
            text = msg("Neighbors in seeding meet, which gives {natural}.", **values)
        elif self.rules.pattern == "fold":
            text = msg(
                "The top half meets the bottom half in reverse order, which gives {natural}.", **values
            )
        else:
            text = msg("The top half meets the bottom half in order, which gives {natural}.", **values)
        split = next((c for c in self.rules.levels if c.name == "half-split"), None)
        by_halves = split or self.rules.pattern == "slide" or len(halves.top) == 1
        facts = {
            "natural": self.field.id_of(natural),
            "exchanged": self.causes.ids(*halves.exchanged),
        }
        name, article = (
            "half-split" if by_halves else self.rules.order.name,
            (split or self.rules.order).article,
        )
        return Reason(name, article, Kind.HALVES, text, self.causes.ids(player, natural), facts)

    def not_counted(self, group: Group, halves: Halves) -> list[Reason]:
        """Name those of a group who are in neither half, if there are any."""
        left_out = members(group.players & ~set_of([*halves.top, *halves.bottom]))
        playing = [player for player in left_out if self.field.id_of(self.partner[player])]
        byes = (msg("{name} has the bye.", name=self.placed(one)) for one in left_out if one not in playing)
        elsewhere = plural(
            "{names} meets a player on another score, and is not counted.",
            "{names} meet players on other scores, and are not counted.",
            len(playing),
            names=listed([self.placed(player) for player in playing]),
        )
        text = sentences(elsewhere if playing else None, *byes)
        return [self.step(Kind.NOT_COUNTED, text, *left_out)] if left_out else []

    def placed(self, player: int) -> Message:
        """The player's name, with their place in the group."""
        return msg("{name} ({place})", name=self.name(player), place=ordinal(self._place(player)))

    def usual_game(self, player: int, usual: int) -> Reason:
        text = msg(
            "{name} would normally meet {natural}.", name=self.name(player), natural=self.placed(usual)
        )
        return self.step(Kind.USUAL_GAME, text, player, usual, natural=self.field.id_of(usual))

    def _joined_by(self, group: Group) -> Message | None:
        """Name those from above, without whom the count of a group would not come out odd."""
        text = plural(
            "{names} joins the group from a higher score.",
            "{names} join the group from higher scores.",
            len(group.arrivals),
            names=self.causes.names(set_of(group.arrivals)),
        )
        return text if group.arrivals else None

    def usual_odd_one(self, group: Group) -> Reason:
        assert group.odd_one is not None
        text = msg("One player of the group is left over, usually {name}.", name=self.name(group.odd_one))
        return self.step(Kind.LEFT_OVER, sentences(self._joined_by(group), text), group.odd_one)

    def left_over(self, player: int) -> Reason:
        group, name = self.natural.group_of[player], self.name(player)
        if group.players.bit_count() == 1:
            return self.drops(player)
        if player == group.residents[-1]:
            text = msg("One player of the group is left over, and {name} is the last in seeding.", name=name)
        else:
            text = msg(
                "One player of the group is left over, and {name} is the last who has a rating.", name=name
            )
        return self.step(
            Kind.LEFT_OVER, sentences(self._joined_by(group), text, self.drops(player).message), player
        )

    def drops(self, player: int) -> Reason:
        text = msg(
            "So {name} moves down, and the players below are tried from the top.", name=self.name(player)
        )
        return self.step(Kind.MOVED_DOWN, text, player, score=self.field.players[player].score)

    def next_up(self, player: int) -> Reason:
        """The player moves down, since those below them in the group do better to stay."""
        drops = self.drops(player)
        text = msg("The next one up is {name}.", name=self.placed(player))
        return drops._replace(message=sentences(text, drops.message))

    def moved_down(self, arrival: int) -> Reason:
        text = msg(
            "{name} moves down from {score}, and the players below are tried from the top.",
            name=self.name(arrival),
            score=self._score(arrival),
        )
        return self.step(Kind.MOVED_DOWN, text, arrival, score=self.field.players[arrival].score)
