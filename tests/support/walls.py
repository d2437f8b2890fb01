"""Tournaments for the tests of the report, with text that a page or a spreadsheet could mistake for code."""

import random
from dataclasses import replace

from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, Game, Result, Round
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament

SCRIPT = "<script>document.title='run'</script>"
GREEK = [
    "Αθηνά Παλλάς",
    "Οδυσσέας Λαερτιάδης",
    "Δαίδαλος",
    "Πηνελόπη Ικαρίου",
    "Παλαμήδης Ναυπλιάδης",
    "Αριάδνη",
    "Νέστορας Νηλεΐδης",
    "Κασσάνδρα Πριαμίδα",
    "Ερμής Αργεϊφόντης-Ψυχοπομπός Κυλλήνιος",
    "Αταλάντη",
    "Ορφέας",
    "Κίρκη",
    "Ίκαρος",
]
PRIVATE = ("someone@example.org", "6900000000", "1987")


def played(names, rounds, open_last=True, sections=("",), **settings):
    """Return seeded rounds, with every kind of result, that follow no pairing rule."""
    dice = random.Random(5)
    players = tuple(
        Player(
            str(n + 1),
            name,
            2400 - n % 400 if n % 13 != 12 else None,
            birth_date="1987/03/04",
            section=sections[n % len(sections)],
            other=(("email", PRIVATE[0]), ("phone", PRIVATE[1])),
        )
        for n, name in enumerate(names)
    )
    results = [Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW] * 6 + list(Result)[1:]
    paired = []
    for number in range(1, rounds + 1):
        games, byes = [], []
        for section in sections:
            ids = [player.id for player in players if player.section == section]
            dice.shuffle(ids)
            byes += [Bye(ids.pop())] if len(ids) % 2 else []
            for white, black in zip(ids[::2], ids[1::2], strict=True):
                result = Result.PENDING if open_last and number == rounds else dice.choice(results)
                games.append(Game(len(games) + 1, white, black, result))
        paired.append(Round(number, tuple(games), tuple(byes)))
    base = Settings(name="Κύπελλο <b>Ιθάκης</b>", rounds=rounds, first_color=Color.WHITE)
    return Tournament(replace(base, **settings), players, tuple(paired))
