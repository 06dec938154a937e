"""Games seated one at a time, with earlier ones moved aside only to places as good as theirs."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from random import Random

type Places = int
"""A set of places, one bit each. A place is any number of tables that are all alike."""


class Room:
    """A bipartite matching of games to places, grown by augmenting paths."""

    def __init__(self, capacities: Sequence[int], favoured: Places, rng: Random) -> None:
        self.place_of: dict[int, int] = {}
        self._capacities = capacities
        self._favoured = favoured
        self._rng = rng
        self._free: Places = (1 << len(capacities)) - 1
        self._accepts: dict[int, Places] = {}
        self._seated: list[dict[int, None]] = [{} for _ in capacities]
        # Each is full of games that accept nothing outside it, so no other game can ever get in.
        self._sealed: list[Places] = []
        self._all_sealed: Places = 0

    def admit(self, game: int, places: Places) -> bool:
        """Seat a new game at one of these places and keep it to them, if there is any way to."""
        return self._find_seat(game, places, self._all_sealed)

    def narrow(self, game: int, places: Places) -> bool:
        """Keep a seated game to those of its places that are among these, if there is any way."""
        places &= self._accepts[game]
        here = self.place_of[game]
        if places >> here & 1:
            self._accepts[game] = places
            return True
        if not places:
            return False
        closed = 0
        for sealed in self._sealed:
            if not sealed >> here & 1:
                closed |= sealed
        self._leave(game)
        moved = self._find_seat(game, places, closed)
        if not moved:
            self._sit(game, here)
        return moved

    def _find_seat(self, game: int, places: Places, closed: Places) -> bool:
        """Search breadth first for a chain of moves that ends at a free table."""
        if not places & ~closed:
            return False
        if places & self._free:
            self._accepts[game] = places
            self._sit(game, self._pick(places))
            return True
        seen = closed | places
        pushed_by: dict[int, int] = {}
        queue = [(game, places & ~closed)]
        for pusher, wanted in queue:
            for sitter in self._sitters(wanted):
                if fresh := self._accepts[sitter] & ~seen:
                    pushed_by[sitter] = pusher
                    if fresh & self._free:
                        self._accepts[game] = places
                        self._shift(sitter, self._pick(fresh), pushed_by)
                        return True
                    seen |= fresh
                    queue.append((sitter, fresh))
        self._sealed.append(seen)
        self._all_sealed |= seen
        return False

    def _sitters(self, places: Places) -> Iterator[int]:
        while places:
            place = places.bit_length() - 1
            places ^= 1 << place
            yield from reversed(self._seated[place])

    def _shift(self, game: int, place: int, pushed_by: dict[int, int]) -> None:
        """Move a game to a free place, whoever pushed it to its old one, and so on back."""
        while game in pushed_by:
            vacated = self._leave(game)
            self._sit(game, place)
            game, place = pushed_by[game], vacated
        self._sit(game, place)

    def _pick(self, places: Places) -> int:
        """One of the free places among these, a favoured one if possible, by even chance."""
        places &= self._free
        places = places & self._favoured or places
        skip = self._rng.randrange(places.bit_count())
        return bisect_right(
            range(places.bit_length()), skip, key=lambda top: (places & (2 << top) - 1).bit_count()
        )

    def _sit(self, game: int, place: int) -> None:
        self.place_of[game] = place
        self._seated[place][game] = None
        if len(self._seated[place]) == self._capacities[place]:
            self._free ^= 1 << place

    def _leave(self, game: int) -> int:
        place = self.place_of[game]
        del self._seated[place][game]
        self._free |= 1 << place
        return place
