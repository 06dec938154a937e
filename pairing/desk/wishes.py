"""Pinned games and soft keep-apart rules, around any pairing system."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pairing.desk.field import Field, seated
from pairing.desk.findings import games_against
from pairing.errors import NoLegalRoundError, PairingError
from pairing.state import Forbidden, Game, Outcome, PlayerId, State
from pairing.systems.protocol import Pairing, System
from pairing.systems.records import Records, records_of

MAX_TRIALS = 40
"""How often a round is paired again in search of more wishes to grant."""


class Wished(NamedTuple):
    """A round, and the state that the system was given for it.

    In `state` the pinned players are away and the granted wishes are hard rules. With the same
    seed, the system pairs the unpinned games from it again, and can explain them.
    """

    pairing: Pairing
    state: State


def pair_with_wishes(
    system: System,
    state: State,
    seed: int = 0,
    *,
    pinned: Sequence[Game] = (),
    pinned_bye: PlayerId | None = None,
    soft: Iterable[Forbidden] = (),
) -> Pairing:
    """The round of `grant_wishes`."""
    return grant_wishes(
        system, state, seed, pinned=pinned, pinned_bye=pinned_bye, soft=soft
    ).pairing


def grant_wishes(
    system: System,
    state: State,
    seed: int = 0,
    *,
    pinned: Sequence[Game] = (),
    pinned_bye: PlayerId | None = None,
    soft: Iterable[Forbidden] = (),
) -> Wished:
    """Keep the pins as they are and pair the rest, with the soft rules wherever they do no harm."""
    rest = _without_pins(state, pinned, pinned_bye)
    best = Wished(system.pair(rest, seed), rest)
    wishes = [wish for wish in soft if wish.holds_in(state.next_round)]
    if games_against(wishes, best.pairing.games, state.next_round):
        best = _Search(system, seed, wishes, best).run()
    if pinned or pinned_bye is not None:
        records = records_of(state, system)
        return Wished(_with_pins(records, best.pairing, pinned, pinned_bye), best.state)
    return best


class _Search:
    """Turns wishes into rules for as long as the round gets no worse for it."""

    def __init__(self, system: System, seed: int, wishes: list[Forbidden], plain: Wished) -> None:
        self._system, self._seed, self._wishes = system, seed, wishes
        self._number = plain.state.next_round
        present = (player.id for player in plain.state.present())
        self._entrants = Field(plain.state, present, sides=False, system=system).entrants
        self._tolerated = self._harm(plain.pairing)
        self._trials = 0
        self._current = self._best = plain

    def run(self) -> Wished:
        """Whole rules first. Of a rule that asks too much, such as a large club, single games."""
        self._grant(self._wishes, MAX_TRIALS // 2)
        tried: set[frozenset[PlayerId]] = set()
        while self._trials < MAX_TRIALS:
            unmet = (frozenset(game[:2]) for game in self._unmet(self._current))
            fresh = [pair for pair in unmet if pair not in tried]
            if not fresh:
                break
            tried.update(fresh)
            self._grant([Forbidden(pair, self._number, self._number) for pair in fresh], MAX_TRIALS)
        return self._best

    def _grant(self, rules: list[Forbidden], limit: int) -> None:
        """All of these rules or, failing that, what can be had of each half of them."""
        if self._trials >= limit or not self._unmet(self._best) or self._try(rules):
            return
        if half := len(rules) // 2:
            self._grant(rules[:half], limit)
            self._grant(rules[half:], limit)

    def _try(self, rules: list[Forbidden]) -> bool:
        self._trials += 1
        state = replace(self._current.state, forbidden=(*self._current.state.forbidden, *rules))
        try:
            trial = Wished(self._system.pair(state, self._seed), state)
        except NoLegalRoundError:
            return False
        harms = zip(self._harm(trial.pairing), self._tolerated, strict=True)
        if any(harm > tolerated for harm, tolerated in harms):
            return False
        self._current = trial
        self._best = min(self._best, trial, key=lambda each: len(self._unmet(each)))
        return True

    def _harm(self, pairing: Pairing) -> tuple[int, int]:
        """The number of rematches, and how many byes too many the player left over has had."""
        entrants = self._entrants
        rematches = sum(
            game.first in entrants and game.second in entrants[game.first].met
            for game in pairing.games
        )
        return rematches, 0 if pairing.bye is None else entrants[pairing.bye].byes

    def _unmet(self, wished: Wished) -> list[Game]:
        return games_against(self._wishes, wished.pairing.games, self._number)


def _without_pins(state: State, pinned: Sequence[Game], bye: PlayerId | None) -> State:
    players = seated(pinned, bye)
    if not players:
        return state
    present = {player.id for player in state.present()}
    if len(set(players)) < len(players):
        raise PairingError("A player is pinned twice. Remove one of the pins.")
    if not present.issuperset(players):
        raise PairingError("A pinned player is not playing in this round. Remove that pin.")
    if bye is not None and len(present) % 2 == 0:
        raise PairingError("The bye is pinned, but an even number are playing. Remove that pin.")
    number = state.next_round
    away = {**state.booked_byes.get(number, {}), **dict.fromkeys(players, Outcome.ABSENT)}
    return replace(state, booked_byes={**state.booked_byes, number: away})


def _with_pins(
    records: Records, rest: Pairing, pinned: Sequence[Game], bye: PlayerId | None
) -> Pairing:
    """Each pinned game goes in above the first game on lower scores."""
    players = seated(pinned, bye)
    if not set(players).isdisjoint(seated(rest.games)):
        raise PairingError("This system fixes every game in advance, so none can be pinned.")
    points = records.points

    def height(game: Game) -> list[int]:
        return sorted((points[game.first], points[game.second]), reverse=True)

    games: list[Game] = []
    waiting = sorted(pinned, key=height, reverse=True)[::-1]  # Used from its end.
    for game in rest.games:
        while waiting and height(waiting[-1]) > height(game):
            games.append(waiting.pop())
        games.append(game)
    return replace(
        rest,
        games=(*games, *reversed(waiting)),
        bye=rest.bye if bye is None else bye,
        reasons={**rest.reasons, **dict.fromkeys(players, ("pinned by the organiser",))},
    )
