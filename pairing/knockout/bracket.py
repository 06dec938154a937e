"""A bracket with its players and its results so far."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from pairing.errors import PairingError
from pairing.knockout.layout import Panel, panels_of
from pairing.knockout.match import Match, Section, Slot
from pairing.knockout.tree import RESET, Feed, Node, Source, Stage
from pairing.state import PlayerId


class Bracket:
    """`matches` has every match, each after those that feed it. `bracket[key]` gives one."""

    def __init__(
        self, stages: list[Stage], seeds: Sequence[PlayerId], winners: Mapping[str, PlayerId]
    ) -> None:
        self.seeds = tuple(seeds)
        self._stages = stages
        self._seed_of = {player: seed for seed, player in enumerate(seeds, 1)}
        self._matches: dict[str, Match] = {}
        self._leads_to: dict[Source, str] = {}
        self._place = {node.key: stage.place for stage in stages for node in stage.nodes}
        for stage in stages:
            for node in stage.nodes:
                self._matches[node.key] = self._match(stage.section, node, winners.get(node.key))
                if not node.is_bye:
                    self._leads_to |= dict.fromkeys(node.sources, node.key)
        if unknown := winners.keys() - self._matches.keys():
            raise PairingError(f"This bracket has no match “{min(unknown)}”.")
        self.matches = tuple(self._matches.values())

    def __getitem__(self, key: str) -> Match:
        return self._matches[key]

    @property
    def ready(self) -> list[Match]:
        """The matches that can be played now: those nearest the title, then by their best seed."""
        return sorted(
            (match for match in self.matches if match.is_ready),
            key=lambda match: (
                self._worst_place(match.key),
                min(self._seed_of[player] for player in match.players),
            ),
        )

    @property
    def is_complete(self) -> bool:
        return all(match.skipped or match.winner is not None for match in self.matches)

    @cached_property
    def layout(self) -> tuple[Panel, ...]:
        return panels_of(self._stages, self._matches)

    def later(self, key: str) -> list[Match]:
        """The matches that this one's winner and loser play next, past any byes."""
        keys = dict.fromkeys(self._leads_to.get(Feed(key, won)) for won in (True, False))
        return [self[each] for each in keys if each and not self[each].skipped]

    def places(self, order: Iterable[PlayerId] = ()) -> list[tuple[int, PlayerId]]:
        """Ranks by finish, then by `order`, whose other players follow those of the bracket.

        Mid-way, players have the worst finish still open to them, ahead of those already out there.
        """
        finish: dict[PlayerId, tuple[int, bool]] = {}
        for match in self.matches:
            for player in () if match.skipped else match.players:
                if player == match.winner:
                    finish[player] = (self._place[match.key] - 1, True)
                else:
                    finish[player] = (self._worst_place(match.key), match.winner is not None)
        line = dict.fromkeys([*order, *self.seeds])
        ranked = sorted((player for player in line if player in finish), key=finish.__getitem__)
        return list(enumerate(ranked + [player for player in line if player not in finish], 1))

    def _worst_place(self, key: str) -> int:
        while (loser := Feed(key, won=False)) in self._leads_to:
            key = self._leads_to[loser]
        return self._place[key]

    def _match(self, section: Section, node: Node, winner: PlayerId | None) -> Match:
        first, second = map(self._slot, node.sources)
        skipped = node.is_bye
        if node.key == RESET and self._is_unbeaten(second.player):
            first, second, skipped = Slot(text="Not needed"), Slot(text="Not needed"), True
        match = Match(node.key, section, node.title, (first, second), skipped=skipped)
        if winner is not None and not (match.is_ready and winner in match.players):
            raise PairingError(f"{match.title} has a winner who is not due to play that game.")
        return match._replace(winner=winner)

    def _is_unbeaten(self, player: PlayerId | None) -> bool:
        return player is not None and all(each.loser != player for each in self._matches.values())

    def _slot(self, source: Source) -> Slot:
        if source is None:
            return Slot(text="Bye")
        if isinstance(source, int):
            return Slot(self.seeds[source - 1], source)
        earlier = self[source.key]
        player = earlier.winner if source.won else earlier.loser
        if player is None:
            return Slot(text=f"{'Winner' if source.won else 'Loser'} of {earlier.title.lower()}")
        return Slot(player, self._seed_of[player])
