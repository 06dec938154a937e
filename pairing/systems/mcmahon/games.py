"""Colours, handicap and komi for two players who are to meet."""

from random import Random

from pairing.go.rules import GoRules
from pairing.state import Game
from pairing.systems.mcmahon.entrants import Entrant


def stones_between(one: Entrant, other: Entrant, rules: GoRules) -> int:
    weaker = one if one.level < other.level else other
    gap = abs(one.level - other.level)
    return rules.stones(gap) if gap and weaker.takes_stones else 0


def game_of(pair: tuple[Entrant, Entrant], rules: GoRules, chance: Random) -> Game:
    """White gives any stones. An even game's White is whoever has had it less, or is drawn."""
    stones = stones_between(*pair, rules)
    drawn = chance.sample(pair, 2)
    white, black = sorted(drawn, key=lambda each: -each.level if stones else each.balance)
    return Game(white.id, black.id, handicap=stones, komi=rules.komi_with(stones))
