"""Why this pairing: one player's way through the brackets, in plain words."""

from collections.abc import Iterator, Sequence

from pairing.colours import COLOUR_NAMES, OPPOSITE, Strength
from pairing.standings.numbers import show
from pairing.state import FORFEITS, OUTCOMES, PlayerId, State
from pairing.systems.dutch import criteria
from pairing.systems.dutch.alternatives import Alternatives, Loss
from pairing.systems.dutch.boards import Boards
from pairing.systems.dutch.bracket import subgroups
from pairing.systems.dutch.engine import PairedBracket
from pairing.systems.dutch.entrants import FIRST_FORBIDDEN, Entrant, Pair, by_rank, field_of
from pairing.systems.protocol import Step

_WOULD_HAVE = {
    criteria.C6: "left more players unpaired in this bracket",
    criteria.C7: "sent a player with a higher score down",
    criteria.C8: "left more players, or higher scores, unpaired in the next bracket",
    criteria.C9: "given the bye to someone who has played fewer games",
    criteria.C10: "taken a topscorer or their opponent more than two games out of colour balance",
    criteria.C11: "given a topscorer or their opponent the same colour three times running",
    criteria.C12: "left more players without the colour they are due",
    criteria.C13: "left more players without a colour they are strongly due",
    criteria.C14: "sent down more players who also floated down in the last round",
    criteria.C15: "paired up more players who also floated up in the last round",
    criteria.C16: "sent down more players who also floated down two rounds ago",
    criteria.C17: "paired up more players who also floated up two rounds ago",
    criteria.C18: "sent someone further down who also floated down in the last round",
    criteria.C19: "paired someone further up who also floated up in the last round",
    criteria.C20: "sent someone further down who also floated down two rounds ago",
    criteria.C21: "paired someone further up who also floated up two rounds ago",
}
_DUE = {Strength.MILD: "is due", Strength.STRONG: "is strongly due", Strength.ABSOLUTE: "must have"}
_NAMES_LISTED = 4


def explain(state: State, player: PlayerId) -> list[Step]:
    field = field_of(state)
    entrant = next((each for each in field.entrants if each.id == player), None)
    if entrant is None:
        return [Step("Not paired", "Withdrawn, or sitting this round out.")]
    return list(_Story(state, Alternatives(field), entrant).steps())


class _Story:
    def __init__(self, state: State, round_: Alternatives, player: Entrant) -> None:
        self.state, self.round, self.player = state, round_, player

    def steps(self) -> Iterator[Step]:
        yield self._score()
        for index, bracket in enumerate(self.round.brackets):
            if self.player not in bracket.players:
                continue
            yield self._bracket(bracket)
            pair = next((pair for pair in bracket.chosen.pairs if self.player in pair), None)
            yield from self._first_choices(index, pair)
            if pair:
                yield self._opponent(pair)
                yield self._colour(pair)
                return
            if bracket.outlook.gives_bye(bracket.chosen.downfloaters):
                yield self._bye()
                return
            yield self._float(index)

    def _score(self) -> Step:
        text = f"{self._name(self.player)} is paired on {self._points(self.player.score)}"
        if virtual := self.state.virtual_points.get(self.state.next_round, {}).get(self.player.id):
            return Step("Score", f"{text}, of which {show(virtual)} from acceleration.", "C.04.7")
        return Step("Score", f"{text}.", "1.2")

    def _bracket(self, bracket: PairedBracket) -> Step:
        moved_down, residents, *_ = subgroups(bracket)
        text = f"The bracket on {self._points(bracket.outlook.score)} has "
        text += f"{_counted(len(residents), 'player')} on that score"
        if moved_down:
            text += f", and {self._names(moved_down)}, moved down from above"
        return Step("Bracket", f"{text}.", "1.3")

    def _first_choices(self, index: int, pair: Pair | None) -> Iterator[Step]:
        """What the first candidate (3.3) held for the player, and why it was not to be."""
        bracket, player = self.round.brackets[index], self.player
        moved_down, residents, paired_down, top, bottom = subgroups(bracket)
        obvious = [*zip(paired_down, residents, strict=False), *zip(top, bottom, strict=False)]
        concerned = [each for each in obvious if player in each]
        if pair and pair[0] in paired_down:  # It is the player moved down who chooses.
            concerned = [each for each in obvious if each[0] is pair[0]]
        if pair not in concerned:
            yield from (self._kept_apart(index, each) for each in concerned)
        elif concerned[0] != pair:  # Passed over by a player moved down.
            yield self._kept_apart(index, concerned[0])
        if not pair and player in moved_down:
            yield self._limbo(index, residents)
        floaters = bracket.chosen.downfloaters
        if len(floaters) == 1 and bottom and floaters[0] in residents:
            last = bottom[-1]
            if last is not floaters[0] and player in (last, floaters[0]):
                opening = f"{self._name(last)} ranks last and was first in line to be left over."
                verdict = self.round.with_downfloater(index, last)
                yield self._lost("Left over", opening, verdict)

    def _kept_apart(self, index: int, pair: Pair) -> Step:
        leader, other = pair
        opening = f"By rank, {self._name(leader)} would meet {self._name(other)}."
        if not leader.can_meet(other):
            reason, rule = self._barrier(pair)
            return Step("Obvious opponent", f"{opening} But {reason}.", rule)
        verdict = self.round.with_pair(index, pair)
        if leader.due.side and verdict in criteria.colour_faults(leader.due, other.due):
            opening += f" Both are due {COLOUR_NAMES[leader.due.side]}."
        return self._lost("Obvious opponent", opening, verdict)

    def _limbo(self, index: int, residents: Sequence[Entrant]) -> Step:
        player = self.player
        if other := next(filter(player.can_meet, residents), None):
            opening = f"The first here whom {self._name(player)} may meet is {self._name(other)}."
            return self._lost(
                "Obvious opponent", opening, self.round.with_pair(index, (player, other))
            )
        reason, rule = self._barrier((player, residents[0]))
        text = f"{self._name(player)} may meet nobody on this score. To begin with, {reason}."
        return Step("Obvious opponent", text, rule)

    def _barrier(self, pair: Pair) -> tuple[str, str]:
        """Why two players may not meet, and the rule."""
        leader, other = pair
        one, two = self._name(leader), self._name(other)
        for number, round_ in enumerate(self.state.rounds, 1):
            for game in round_.games if other.number in leader.opponents else ():
                same = {game.first, game.second} == {leader.id, other.id}
                if same and OUTCOMES[game.result][0] not in FORFEITS:
                    return f"{one} met {two} in round {number}", "C1"
        if leader.due.side and leader.cliques & other.cliques < FIRST_FORBIDDEN:
            return f"{one} and {two} both must have {COLOUR_NAMES[leader.due.side]}", "C3"
        return f"the arbiter has forbidden a game between {one} and {two}", ""

    def _lost(self, topic: str, opening: str, verdict: int | Loss) -> Step:
        if verdict is Loss.LATER:
            text = "That would have been just as good, but the rules try the chosen pairing first."
            return Step(topic, f"{opening} {text}", "3.8.1")
        if verdict is not Loss.INCOMPLETE:
            return Step(topic, f"{opening} That would have {_WOULD_HAVE[verdict]}.", f"C{verdict}")
        text = f"{opening} Then the other players could not all have been paired"
        if self.round.brackets[0].outlook.bye is None:
            return Step(topic, f"{text}.", "C4")
        return Step(topic, f"{text}, with the bye on the lowest score possible.", "C2, C4, C5")

    def _float(self, index: int) -> Step:
        bracket = self.round.brackets[index]
        floaters = bracket.chosen.downfloaters
        if len(bracket.players) == 1:
            cause, rule = "There is nobody else here", "1.4.1"
        elif len(floaters) == 1:
            cause, rule = "The bracket has an odd number of players", "1.4.1"
        elif len(floaters) > self.round.fewest_unpaired(index):
            cause, rule = "With more pairs here, the round could not be completed", "C4"
        else:
            cause, rule = "No more legal pairs can be made here", "C6"
        verb = "floats" if len(floaters) == 1 else "float"
        return Step("Float", f"{cause}, so {self._names(floaters)} {verb} down.", rule)

    def _opponent(self, pair: Pair) -> Step:
        leader, other = pair
        text = f"{self._name(leader)} meets {self._name(other)}"
        if leader.score != other.score:
            return Step(
                "Opponent", f"{text}, who floats up from {self._points(other.score)}.", "1.4"
            )
        return Step("Opponent", f"{text}, on the same score.", "3.3")

    def _colour(self, pair: Pair) -> Step:
        leader, other = pair
        boards = Boards(self.state)
        side, rule = boards.colour(leader, other)
        wishes = " and ".join(
            f"{self._name(each)} {_DUE[each.due.strength]} {COLOUR_NAMES[each.due.side]}"
            if each.due.side
            else f"{self._name(each)} has not played yet"
            for each in pair
        )
        if rule == "5.2.5":
            parity = "odd" if side is self.state.top_side else "even"
            reason = (
                f"The lot gave {COLOUR_NAMES[self.state.top_side]} to odd numbers, and the "
                f"higher-ranked is number {boards.places[leader.id]} of those who have been "
                f"paired, which is {parity}"
            )
        else:
            reason = {
                "5.2.1": "Nothing stands in the way of that",
                "5.2.2": "The stronger claim wins"
                if leader.due.strength != other.due.strength
                else "The player further out of balance gets it",
                "5.2.3": "They swap colours from the last time that theirs differed",
                "5.2.4": "Their colours have never differed, so the higher-ranked player gets it",
            }[rule]
        own = COLOUR_NAMES[side if self.player is leader else OPPOSITE[side]]
        return Step("Colour", f"{wishes}. {reason}: {self._name(self.player)} has {own}.", rule)

    def _bye(self) -> Step:
        player = self.player
        text = (
            f"An odd number of players are present, and {self._name(player)} is left over and gets "
            "the bye. It goes to the lowest score possible, and never to someone who has had it "
            "or has won without playing."
        )
        lower = [each for each in self.round.field.entrants if each.score < player.score]
        if barred := [each for each in lower if not each.may_get_bye]:
            text += f" Of those on a lower score, that rules out {self._names(barred)}."
        if eligible := [each for each in lower if each.may_get_bye]:
            text += f" A bye for {self._names(eligible, 'or')} would leave no legal round."
        return Step("Bye", text, "C2, C5")

    def _points(self, score: int) -> str:
        points = self.round.field.points(score)
        return f"{show(points)} point{'' if 0 < points <= 1 else 's'}"

    def _name(self, entrant: Entrant) -> str:
        name = self.state.players[entrant.number - 1].name
        return f"{name} ({entrant.number})" if name else f"Player {entrant.number}"

    def _names(self, entrants: Sequence[Entrant], word: str = "and") -> str:
        ordered = sorted(entrants, key=by_rank)
        if len(ordered) > _NAMES_LISTED:
            shown = self.player if self.player in ordered else ordered[0]
            return f"{self._name(shown)} {word} {len(ordered) - 1} others"
        *others, last = map(self._name, ordered)
        return f"{', '.join(others)} {word} {last}" if others else last


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
