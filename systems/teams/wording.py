"""An explanation's sentences as they are said of teams and matches."""

from dataclasses import replace

from swissopt.models.messages import Joined, Message, msg, plural
from swissopt.models.teams.settings import Score
from swissopt.solver.explain.naming import Named

# Each sentence of the shared explainers that speaks of players or games, with what is said in its place.
# As in a catalog of translations, the key is the English text. A test holds each key to the source.
FOR_TEAMS = {
    "Every game in the rules' round is the natural one.": msg(
        "Every match in the rules' round is the natural one."
    ),
    "That is with the boards fixed in tournament.toml; cancelling one may be enough.": msg(
        "That is with the matches fixed in tournament.toml; cancelling one may be enough."
    ),
    "It lacks the fixed board {white} - {black}.": msg(
        "It lacks the fixed match {white} - {black}.", white=..., black=...
    ),
    "Then {instead} would be pulled up to {score} in place of {got}, who is seeded higher and does "
    "as well.": msg(
        "Then {instead} would be pulled up to {score} in place of {got}, which has a smaller pairing "
        "number and does as well.",
        instead=...,
        score=...,
        got=...,
    ),
    "Then {player} would get {instead}. But {got} is seeded higher, and is still free when the turn "
    "comes to {player}.": msg(
        "Then {player} would get {instead}. But {got} has a smaller pairing number, and is still "
        "free when the turn comes to {player}.",
        player=...,
        instead=...,
        got=...,
    ),
    "{name} is next in line, by points and then by seeding.": msg(
        "{name} is next in line, by score and then by pairing number.", name=...
    ),
    "Round {round}: {name} has no game.": msg("Round {round}: {name} has no match.", round=..., name=...),
    "The rules would pair this player the same way.": msg("The rules would pair this team the same way."),
    "{name} forfeited this game, but no withdrawal had been recorded when this round was paired.": msg(
        "{name} forfeited this match, but no withdrawal had been recorded when this round was paired.",
        name=...,
    ),
    "{what} is not possible: an even number of players were to be paired.": msg(
        "{what} is not possible: an even number of teams were to be paired.", what=...
    ),
    "In these games the rules would give Black to {names}.": msg(
        "In these matches the rules would give Black to {names}.", names=...
    ),
    "Round {round} is accelerated. For {count} player, the scores given here include virtual "
    "points, which count for pairing only.": plural(
        "Round {round} is accelerated. For {count} team, the scores given here include virtual "
        "points, which count for pairing only.",
        "Round {round} is accelerated. For {count} teams, the scores given here include virtual "
        "points, which count for pairing only.",
        0,
        round=...,
    ),
    "Somebody would then be left without a game.": msg("A team would then be left without a match."),
    "Only these players can have the bye, so one is left over.": msg(
        "Only these teams can have the bye, so one is left over."
    ),
    "The director keeps such players apart.": msg("The director keeps such teams apart."),
    "The director keeps such players apart where possible.": msg(
        "The director keeps such teams apart where possible."
    ),
    "The bye is chosen before any game: by the fewest points, and then by the most games played.": msg(
        "The bye is chosen before any match: by the fewest points, and then by the most matches played."
    ),
    "{name}, on {score} after {count} game played, is {place} in line.": plural(
        "{name}, on {score} after {count} match played, is {place} in line.",
        "{name}, on {score} after {count} matches played, is {place} in line.",
        0,
        name=...,
        score=...,
        place=...,
    ),
    "{name} has missed fewer games, and so has the bye first.": msg(
        "{name} has played more matches, and so has the bye first.", name=...
    ),
    "{name} plays in the bracket on {score}, where {count} player with that score is left to pair.": plural(
        "{name} plays in the bracket on {score}, where {count} team with that score is left to pair.",
        "{name} plays in the bracket on {score}, where {count} teams with that score are left to pair.",
        0,
        name=...,
        score=...,
    ),
    "With fewer than {count} players from below, the round could not be completed. So {names} "
    "are pulled up.": msg(
        "With fewer than {count} teams from below, the round could not be completed. So {names} "
        "are pulled up.",
        count=...,
        names=...,
    ),
    "{names} goes to a player whose turn comes earlier.": plural(
        "{names} goes to a team whose turn comes earlier.",
        "{names} go to teams whose turn comes earlier.",
        0,
        names=...,
    ),
    "Counting back over the games played, their colors first differ where {winner} had {color} in round "
    "{round} and {loser} had {due} in round {other_round}.": msg(
        "Counting back over the matches played, their colors first differ where {winner} had {color} in "
        "round {round} and {loser} had {due} in round {other_round}.",
        winner=...,
        color=...,
        round=...,
        loser=...,
        due=...,
        other_round=...,
    ),
    "This game is not as the Berger table has it: it was imported or edited by hand.": msg(
        "This match is not as the Berger table has it: it was imported or edited by hand."
    ),
    "The Berger table decides every game, and no score group or criterion plays a part.": msg(
        "The Berger table decides every match, and no score group or criterion plays a part."
    ),
    "The Berger table decides every game, but this round departs from it.": msg(
        "The Berger table decides every match, but this round departs from it."
    ),
}
# A team has two scores, so a number of points says which it is.
_POINTS = {
    Score.MATCH_POINTS: {
        "{score} point": msg("{score} match point", score=...),
        "{score} points": msg("{score} match points", score=...),
    },
    Score.GAME_POINTS: {
        "{score} point": msg("{score} game point", score=...),
        "{score} points": msg("{score} game points", score=...),
    },
}


def of_teams(message: Message, primary: Score) -> Message:
    """Return the message with the sentences for teams. A team has no surname, so its name stays whole."""
    wording = FOR_TEAMS.get(message.text) or _POINTS[primary].get(message.text, message)
    values = {key: _value(value, primary) for key, value in message.values.items()}
    return replace(message, text=wording.text, plural=wording.plural, values=values)


def _value(value: object, primary: Score) -> object:
    if isinstance(value, Message):
        return of_teams(value, primary)
    if isinstance(value, Joined):
        return replace(value, parts=tuple(_value(part, primary) for part in value.parts))
    return str(value) if isinstance(value, Named) else value
