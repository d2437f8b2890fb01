"""The validator, with the rulebook of the system that a tournament's settings name."""

from swissopt.solver import validator
from swissopt.systems.registry import system_of


def validate_round(before, round_, field):
    return validator.validate_round(before, round_, field, system_of(before.settings).rulebook)


def validate_board(before, white, black):
    return validator.validate_board(before, white, black, system_of(before.settings).rulebook)
