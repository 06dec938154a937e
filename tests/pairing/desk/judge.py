"""The desk's priorities, worked out from the state alone, and every round of a small field."""

from collections import Counter, defaultdict

from pairing.state import OUTCOMES, Outcome, Result


def every_round(ids):
    """Each as a list of pairs, in which the bye is a pair with `None`."""
    ids = [*ids, None] if len(ids) % 2 else ids
    if not ids:
        yield []
    for other in ids[1:]:
        for rest in every_round([each for each in ids[1:] if each != other]):
            yield [(ids[0], other), *rest]


def pairs_of(games, bye):
    return [game[:2] for game in games] + [(bye, None)] * (bye is not None)


class Judge:
    def __init__(self, state, present, sides):
        self.state = state
        worth = state.points.by_outcome()
        points, byes, self.met, colours = Counter(), Counter(), set(), defaultdict(str)
        for round_ in state.rounds:
            for game in round_.games:
                for player, outcome in zip(game[:2], OUTCOMES[game.result], strict=True):
                    points[player] += worth[outcome]
                    byes[player] += sides and outcome == Outcome.FORFEIT_WIN
                if game.result != Result.FIRST_BY_FORFEIT:
                    self.met.add(frozenset(game[:2]))
                    colours[game.first] += "w"
                    colours[game.second] += "b"
            for player, outcome in round_.byes.items():
                points[player] += worth[outcome]
                byes[player] += 1
        for adjustment in state.adjustments if state.rounds else ():
            points[adjustment.player] += adjustment.points
        self.sixths = {player: int(6 * points[player]) for player in present}
        fewest = min((byes[player] for player in present), default=0)
        self.extra_byes = {p: min(byes[p], 1) if sides else byes[p] - fewest for p in present}
        self.must_have = {p: sides and self._must_have(colours[p]) for p in present}

    @staticmethod
    def _must_have(colours):
        difference = colours.count("w") - colours.count("b")
        if abs(difference) > 1:
            return "b" if difference > 0 else "w"
        return {"ww": "b", "bb": "w"}.get(colours[-2:])

    def faults(self, one, other):
        """Forbidden games, rematches, byes too many and broken colour rules."""
        if other is None:
            return 0, 0, self.extra_byes[one], 0
        return (
            any({one, other} <= group.players for group in self.state.forbidden),
            frozenset((one, other)) in self.met,
            0,
            bool(self.must_have[one]) and self.must_have[one] == self.must_have[other],
        )


def total(costs):
    return tuple(map(sum, zip(*costs, strict=True)))
