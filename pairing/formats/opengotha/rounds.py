"""The players and the games of an OpenGotha file."""

from collections import defaultdict

from pairing.errors import FileFormatError
from pairing.formats.export import joined_name
from pairing.formats.limits import MAX_PLAYERS, MAX_ROUNDS, check_count
from pairing.formats.opengotha.document import Document, Element
from pairing.go.rules import MAX_STONES, GoRules
from pairing.state import Game, Outcome, Player, PlayerId, Result, Round, State

_ROUNDS = range(1, MAX_ROUNDS + 1)

# Each result, and whether it is rated: a draw or two wins "by default" were never played.
_RESULTS = {
    "RESULT_UNKNOWN": (Result.PENDING, True),
    "RESULT_WHITEWINS": (Result.FIRST_WINS, True),
    "RESULT_BLACKWINS": (Result.SECOND_WINS, True),
    "RESULT_EQUAL": (Result.DRAW, True),
    "RESULT_BOTHWIN": (Result.BOTH_WIN, True),
    "RESULT_BOTHLOSE": (Result.BOTH_LOSE, True),
    "RESULT_WHITEWINS_BYDEF": (Result.FIRST_BY_FORFEIT, True),
    "RESULT_BLACKWINS_BYDEF": (Result.SECOND_BY_FORFEIT, True),
    "RESULT_BOTHLOSE_BYDEF": (Result.DOUBLE_FORFEIT, True),
    "RESULT_EQUAL_BYDEF": (Result.DRAW, False),
    "RESULT_BOTHWIN_BYDEF": (Result.BOTH_WIN, False),
}


def read_state(document: Document, rules: GoRules) -> State:
    elements = dict(enumerate(document.all("Player"), 1))
    if not elements:
        raise FileFormatError("The file has no players.")
    check_count(len(elements), MAX_PLAYERS, "players")
    seats = _Seats(elements)
    games: dict[int, list[Game]] = defaultdict(list)
    for each in sorted(document.all("Game"), key=lambda each: each.whole("tableNumber", 0)):
        number = each.whole("roundNumber", within=_ROUNDS)
        games[number].append(_game(each, number, seats, rules))
    byes: dict[int, dict[PlayerId, Outcome]] = defaultdict(dict)
    for each in document.all("ByePlayer"):
        number = each.whole("roundNumber", within=_ROUNDS)
        byes[number][seats.take(each, "player", number)] = Outcome.ALLOCATED_BYE
    paired = max(games, default=0)
    planned = document.one("GeneralParameterSet").whole("numberOfRounds", 5, _ROUNDS)
    total = max(planned, paired)
    players = []
    for player, element in elements.items():
        missed = {
            n for n, flag in enumerate(element.text("participating")[:total], 1) if flag == "0"
        }
        to_come = set(range(paired + 1, total + 1))
        withdrawn = bool(to_come) and to_come <= missed
        for number in range(1, paired + 1):
            if number not in missed and (number, player) not in seats.taken:
                byes[number][player] = Outcome.ZERO_BYE
        for number in () if withdrawn else to_come & missed:
            byes[number].setdefault(player, Outcome.ABSENT)
        players.append(_player(player, element, rules, paired)._replace(withdrawn=withdrawn))
    rounds = tuple(Round(tuple(games[n]), byes.pop(n, {})) for n in range(1, paired + 1))
    return State(tuple(players), rounds, total, booked_byes=dict(byes))


def _player(number: PlayerId, element: Element, rules: GoRules, paired: int) -> Player:
    """A start score is fixed once the event has begun, or if the director has corrected it."""
    player = Player(
        number,
        joined_name(element.text("name"), element.text("firstName")),
        rating=element.whole("rating", within=range(-9999, 10000))
        if element.text("rating")
        else None,
        federation=element.text("country"),
        member_id=element.text("agaId"),
        rank=element.rank("rank", ""),
        club=element.text("club"),
        pin=element.text("egfPin"),
    )
    correction = element.whole("smmsCorrection", 0, range(-99, 100))
    if rules.swiss or not (paired or correction):
        return player
    return player._replace(start_score=rules.start_score(player) + correction)


def _game(element: Element, number: int, seats: _Seats, rules: GoRules) -> Game:
    result, rated = element.choice("result", _RESULTS, (Result.PENDING, True))
    stones = element.whole("handicap", 0, range(MAX_STONES + 1))
    return Game(
        seats.take(element, "whitePlayer", number),
        seats.take(element, "blackPlayer", number),
        result,
        rated=rated,
        handicap=stones,
        komi=rules.komi_with(stones),
    )


class _Seats:
    """Finds players by the names that games use, and sees that none is in a round twice."""

    def __init__(self, players: dict[PlayerId, Element]) -> None:
        self.taken: set[tuple[int, PlayerId]] = set()
        self._ids: dict[str, PlayerId] = {}
        for player, element in players.items():
            key = _key(element.text("name") + element.text("firstName"))
            if self._ids.setdefault(key, player) != player:
                raise element.error(f"Two players are called {key[:80]}.")

    def take(self, element: Element, name: str, number: int) -> PlayerId:
        player = self._ids.get(_key(element.text(name)))
        if player is None:
            raise element.unexpected(name, "a player in the file")
        if (number, player) in self.taken:
            raise element.error(f"{element.text(name)[:80]} is in round {number} twice.")
        self.taken.add((number, player))
        return player


def _key(name: str) -> str:
    return "".join(name.split()).upper()
