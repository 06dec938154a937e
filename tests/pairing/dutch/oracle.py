"""The Dutch rules read by brute force: every candidate is listed, and the best one taken.

It shares no code with the engine, and is fit only for a dozen players.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count

from pairing.history import history_of
from pairing.state import Outcome, Side

PLAYED = {Outcome.WIN, Outcome.DRAW, Outcome.LOSS, Outcome.PENDING}
WHITE, BLACK = 1, -1
MILD, STRONG, ABSOLUTE = 1, 2, 3


@dataclass(eq=False)
class Person:
    id: int
    number: int
    score: Fraction
    colours: list
    met: set
    floats: list
    eligible: bool
    unplayed: int
    top: bool

    @property
    def wish(self):
        """1.7: the colour, and how strongly it is wanted."""
        difference = sum(self.colours)
        if not self.colours:
            return 0, 0
        if abs(difference) >= 2:
            return (BLACK if difference > 0 else WHITE), ABSOLUTE
        if self.colours[-2:] in ([WHITE, WHITE], [BLACK, BLACK]):
            return -self.colours[-1], ABSOLUTE
        return (-difference, STRONG) if difference else (-self.colours[-1], MILD)


def people_of(state):
    history = history_of(state)
    worth = state.points.by_outcome() | {Outcome.PENDING: state.points.draw}

    def score(player, number):
        earned = sum(worth[turn.outcome] for turn in history[player][: number - 1])
        given = sum(a.points for a in state.adjustments if a.player == player and a.round < number)
        return earned + given + state.virtual_points.get(number, {}).get(player, 0)

    def float_in(player, number):
        if number < 1:
            return None
        turn = history[player][number - 1]
        if turn.outcome in PLAYED:
            lead = score(player, number) - score(turn.opponent, number)
            return "down" if lead > 0 else "up" if lead < 0 else None
        gained = turn.outcome == Outcome.ALLOCATED_BYE or worth[turn.outcome] > state.points.loss
        return "down" if gained else None

    now, people = state.next_round, []
    for player in state.present():
        games = [turn for turn in history[player.id] if turn.outcome in PLAYED]
        others = [turn.outcome for turn in history[player.id] if turn.outcome not in PLAYED]
        kept_from = [
            f.players for f in state.forbidden if f.holds_in(now) and player.id in f.players
        ]
        people.append(
            Person(
                player.id,
                state.players.index(player) + 1,
                score(player.id, now),
                [WHITE if turn.side == Side.FIRST else BLACK for turn in games],
                {turn.opponent for turn in games}.union(*kept_from),
                [float_in(player.id, now - 1), float_in(player.id, now - 2)],
                all(o != Outcome.ALLOCATED_BYE and worth[o] < state.points.win for o in others),
                len(others),
                now == state.total_rounds
                and score(player.id, now) > (now - 1) * state.points.win / 2,
            )
        )
    return tuple(sorted(people, key=lambda person: (-person.score, person.number)))


def compatible(a, b):
    same_need = a.wish == b.wish and a.wish[1] == ABSOLUTE
    return b.id not in a.met and (a.top or b.top or not same_need)


def colour_of(higher, lower):
    """5.2.1 to 5.2.4, or 0 if they do not decide."""
    (own, own_strength), (other, other_strength) = higher.wish, lower.wish
    if own != other:
        return own or -other
    if own_strength != other_strength:
        return own if own_strength > other_strength else -own
    gap = abs(sum(higher.colours)) - abs(sum(lower.colours))
    if own_strength == ABSOLUTE and gap:
        return own if gap > 0 else -own
    for back in range(1, min(len(higher.colours), len(lower.colours)) + 1):
        if higher.colours[-back] != lower.colours[-back]:
            return -higher.colours[-back]
    return own


def without(people, *gone):
    return tuple(person for person in people if person not in gone)


def candidates(people, score, floaters):
    """Every legal set of pairs that leaves just so many of a bracket unpaired."""
    if not people:
        if not floaters:
            yield (), ()
        return
    first, rest = people[0], people[1:]
    if floaters:
        for pairs, left in candidates(rest, score, floaters - 1):
            yield pairs, (first, *left)
    for other in rest:
        if other.score == score and compatible(first, other):
            for pairs, left in candidates(without(rest, other), score, floaters):
                yield ((first, other), *pairs), left


def place_in_order(people, score, pairs):
    """When articles 3 and 4 first generate these pairs."""
    bsn = people.index
    upper = [(a, b) for a, b in pairs if a.score > score]
    lower = [(a, b) for a, b in pairs if a.score == score]
    remainder = [p for p in people if p.score == score and p not in [b for _, b in upper]]
    s1, original = {remainder.index(a) for a, _ in lower}, set(range(len(lower)))
    entering, leaving = sorted(s1 - original), sorted(original - s1, reverse=True)
    return (
        [bsn(a) for a, _ in upper],
        [bsn(b) for _, b in upper],
        len(entering),
        sum(entering) - sum(leaving),
        [-number for number in leaving],
        entering,
        [bsn(b) for _, b in lower],
    )


def descending(values):
    return tuple(sorted(values, reverse=True))


class Oracle:
    def __init__(self, state):
        self.state = state
        self.people = people_of(state)
        self.completes = cache(self._completes)
        self.outlook = cache(self._outlook)
        scores = sorted({p.score for p in self.people}) if len(self.people) % 2 else [None]
        self.bye_scores = [score for score in scores if self.completes(self.people, score)][:1]

    def _completes(self, people, bye_score):
        if len(people) % 2:
            takers = [p for p in people if p.eligible and p.score == bye_score]
            return any(self.completes(without(people, taker), None) for taker in takers)
        return not people or any(
            compatible(people[0], other) and self.completes(without(people[1:], other), None)
            for other in people[1:]
        )

    def fullest(self, moved, score):
        """The bracket, and its candidates that meet C1 to C6."""
        people = moved + tuple(p for p in self.people if p.score == score)
        below = tuple(p for p in self.people if p.score < score)
        for floaters in count(len(people) % 2, 2):
            if found := [
                (pairs, left)
                for pairs, left in candidates(people, score, floaters)
                if self.completes(left + below, self.bye_scores[0]) and (below or len(left) < 2)
            ]:
                return people, found
            if floaters > len(people):
                return people, []
        return None

    def _outlook(self, left, score):
        lower = [p.score for p in self.people if p.score < score]
        if not lower:
            return 0, ()
        _, found = self.fullest(left, lower[0])
        values = ((len(rest), descending(p.score for p in rest)) for _, rest in found)
        return min(values, default=(len(self.people) + 1, ()))

    def quality(self, score, pairs, left):
        """C6 to C21."""
        bye_score = self.bye_scores[0]
        gets_bye = len(left) == 1 and bye_score is not None and bye_score >= score
        coloured = [(p, sign * colour_of(a, b)) for a, b in pairs for p, sign in ((a, 1), (b, -1))]
        tops = {p for pair in pairs if pair[0].top or pair[1].top for p in pair}
        denied = [(p, colour) for p, colour in coloured if p.wish[0] and colour != p.wish[0]]
        down = [[p.score - score for p in left if p.floats[ago] == "down"] for ago in (0, 1)]
        up = [
            [a.score - score for a, b in pairs if a.score > score and b.floats[ago] == "up"]
            for ago in (0, 1)
        ]
        return (
            len(left),
            descending(p.score for p in left),
            self.outlook(left, score),
            left[0].unplayed if gets_bye else 0,
            sum(p in tops and abs(sum(p.colours) + colour) > 2 for p, colour in denied),
            sum(p in tops and p.colours[-2:] == [colour, colour] for p, colour in denied),
            len(denied),
            sum(p.wish[1] == STRONG for p, _ in denied),
            *(down[0].count(0), len(up[0]), down[1].count(0), len(up[1])),
            *(descending(filter(None, leads)) for leads in (down[0], up[0], down[1], up[1])),
        )

    def brackets(self):
        """Each bracket's pairs, downfloaters and quality, or `None` if no legal round exists."""
        if not self.bye_scores:
            return None
        moved, result = (), []
        for score in descending({p.score for p in self.people}):
            people, found = self.fullest(moved, score)
            ranked = [
                (
                    self.quality(score, pairs, left),
                    place_in_order(people, score, pairs),
                    pairs,
                    left,
                )
                for pairs, left in found
            ]
            quality, _, pairs, moved = min(ranked, key=lambda each: each[:2])
            result.append((pairs, moved, quality))
        return result

    def white_and_black(self, higher, lower):
        colour = colour_of(higher, lower)
        if not colour:  # 5.2.5
            history, present = history_of(self.state), {p.id for p in self.people}
            place = sum(
                player.id in present
                or any(t.game or t.outcome == Outcome.ALLOCATED_BYE for t in history[player.id])
                for player in self.state.players[: higher.number]
            )
            colour = WHITE if (place % 2 == 1) == (self.state.top_side == Side.FIRST) else BLACK
        return (higher.id, lower.id) if colour == WHITE else (lower.id, higher.id)
