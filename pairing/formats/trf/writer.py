"""An event to a TRF file, spelt so that JaVaFo, bbpPairings and gacrux read it alike."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats.event_file import EventFile
from pairing.formats.text import on_one_line
from pairing.formats.trf import layout
from pairing.formats.trf.byes import away_from
from pairing.formats.trf.layout import in_four_columns
from pairing.formats.trf.notes import as_written, notes_on
from pairing.history import History, Turn, history_of, whole_units
from pairing.state import Outcome, Player, PlayerId, Points, Side, State
from pairing.systems import SYSTEMS

type Numbers = Mapping[PlayerId, int]


def _inverted(codes: Mapping[str, Outcome]) -> dict[Outcome, str]:
    return {outcome: code for code, outcome in codes.items()}


_RATED = _inverted(layout.RATED_CODES | layout.UNPLAYED_CODES)
_UNRATED = _inverted(layout.UNRATED_CODES | layout.UNPLAYED_CODES)
_BYES = _inverted(layout.BYE_CODES)


def lines_of(file: EventFile) -> list[str]:
    state = file.state
    if len(state.players) > layout.MAX_PLAYERS:
        raise TooLargeError(f"A TRF file can hold at most {layout.MAX_PLAYERS:,} players.")
    if max(len(state.rounds), state.total_rounds or 0) > layout.MAX_ROUNDS:
        raise TooLargeError(f"A TRF file can hold at most {layout.MAX_ROUNDS} rounds.")
    numbers = {player.id: number for number, player in enumerate(state.players, 1)}
    return [
        *_header(file),
        *_point_system(state.points),
        *_player_section(state, numbers),
        *_later_byes(state, numbers),
        *_virtual_points(state),
        *_forbidden(state, numbers),
        *_adjustments(state, numbers),
        *(note for player in state.players for note in notes_on(player, numbers[player.id])),
    ]


def _header(file: EventFile) -> Iterator[str]:
    state = file.state
    white = state.top_side == Side.FIRST
    words, code = _system(file)
    records = [
        *((tag, getattr(file, field)) for tag, field in layout.TEXT_RECORDS.items()),
        ("042", f"{file.start_date:%Y/%m/%d}" if file.start_date else file.start_text),
        ("052", f"{file.end_date:%Y/%m/%d}" if file.end_date else file.end_text),
        ("062", str(len(state.players))),
        ("072", str(sum(bool(player.rating) for player in state.players))),
        ("092", words),
        *(("112", deputy) for deputy in file.deputy_arbiters),
        ("142", str(state.total_rounds or "")),
        ("152", "W" if white else "B"),
        ("192", code),
        ("202", ",".join(file.tiebreaks)),
        ("XXC", "white1" if white else "black1"),
        ("XXR", str(state.total_rounds or "")),
    ]
    lines = [f"{tag} {on_one_line(value)}" for tag, value in records if on_one_line(value)]
    if file.round_dates:
        dates = "".join(f"{on_one_line(text):<9.9} " for text in file.round_dates)
        lines.append(("132".ljust(layout.FIRST_CELL) + dates).rstrip())
    yield from sorted(lines, key=lambda line: line[:3])


def _system(file: EventFile) -> tuple[str, str]:
    """Records 092 and 192. bbpPairings refuses any code but a Swiss one, so words do the rest."""
    if file.system is None:
        return "", ""
    if file.system_options.get("cycles") == 2:
        return "Individual: Double round robin", ""
    label = SYSTEMS[file.system].label if file.system in SYSTEMS else file.system
    return f"Individual: {label}", "FIDE_DUTCH" if file.system == "dutch" else ""


def _exactly(points: Fraction) -> str:
    text = in_four_columns(points)
    if len(text) > 4 or Fraction(text) != points:
        raise FileFormatError(f"A TRF file has no way to write {points} points.")
    return text


def _point_system(points: Points) -> Iterator[str]:
    if points.by_outcome() == Points().by_outcome():
        return
    worth = {field: _exactly(layout.worth(points, field)) for field in layout.XXS_KEYS.values()}
    yield "162  W{win}    D{draw}    L{loss}    P{bye}".format_map(worth)
    yield "XXS " + " ".join(f"{key}={worth[name].strip()}" for key, name in layout.XXS_KEYS.items())
    if points.absence or points.forfeit_loss:
        yield "BBZ {absence}".format_map(worth)
        yield "BBF {forfeit_loss}".format_map(worth)


def _player_section(state: State, numbers: Numbers) -> Iterator[str]:
    history = history_of(state)
    # JaVaFo and gacrux want a bye in the coming round to be counted in the points already.
    for absentee, bye in away_from(state, state.next_round).items():
        history[absentee].append(Turn(bye))
    scores = _scores(state, history)
    places = {player: n for n, player in enumerate(sorted(scores, key=lambda p: -scores[p]), 1)}
    for player in state.players:
        standing = f"{in_four_columns(scores[player.id]):.4} {places[player.id]:4}"
        cells = [_cell(turn, numbers) for turn in history[player.id]]
        yield "  ".join([f"{_details(player, numbers[player.id])} {standing}", *cells])


def _scores(state: State, history: History) -> dict[PlayerId, Fraction]:
    units, scale = whole_units(state.points.by_outcome())
    scores = {
        player: Fraction(sum(units[turn.outcome] for turn in turns), scale)
        for player, turns in history.items()
    }
    for adjustment in state.adjustments:
        if adjustment.round < state.next_round:
            scores[adjustment.player] += adjustment.points
    return scores


def _details(player: Player, number: int) -> str:
    if not 0 <= (player.rating or 0) <= 9999:
        raise FileFormatError(f"A TRF file has no room for the rating of {player.name}.")
    text = {field: as_written(field, getattr(player, field)) for field in layout.TEXT_FIELDS}
    return (
        f"001 {number:4} {text['sex']:1}{text['title']:>3} {text['name']:33} "
        f"{player.rating or '':>4} {text['federation']:3} {text['member_id']:>11} {text['born']:10}"
    )


def _cell(turn: Turn, numbers: Numbers) -> str:
    if turn.game is None or turn.opponent is None:
        return f"0000 - {_BYES[turn.outcome]}" if turn.outcome in _BYES else " " * 8
    colour = "w" if turn.side == Side.FIRST else "b"
    code = (_RATED if turn.game.rated else _UNRATED)[turn.outcome]
    return f"{numbers[turn.opponent]:4} {colour} {code}"


def _listed(players: Iterable[PlayerId], numbers: Numbers) -> str:
    return " ".join(f"{number:4}" for number in sorted(numbers[player] for player in players))


def _later_byes(state: State, numbers: Numbers) -> Iterator[str]:
    """Byes beyond the next round. In the cells, bbpPairings would take that round as played."""
    for number, byes in sorted(state.booked_byes.items()):
        for code, kind in layout.REQUESTED_BYE_CODES.items():
            players = [player for player, bye in byes.items() if layout.as_requested(bye) == kind]
            if players and number > state.next_round:
                yield f"240 {code} {number:3} {_listed(players, numbers)}"


def _virtual_points(state: State) -> Iterator[str]:
    rounds = range(1, max(state.virtual_points, default=0) + 1)
    texts = [
        {player: _exactly(points) for player, points in bonuses.items() if points}
        for bonuses in (state.virtual_points.get(number, {}) for number in rounds)
    ]
    # XXA comes first: bbpPairings appends it to what it has, whereas 250 overwrites.
    for number, player in enumerate(state.players, 1):
        if any(player.id in bonuses for bonuses in texts):
            yield f"XXA {number:4} " + " ".join(bonuses.get(player.id, " 0.0") for bonuses in texts)
    for number, bonuses in enumerate(texts, 1):
        first = 1
        for text, run in groupby(bonuses.get(player.id) for player in state.players):
            last = first + len(list(run)) - 1
            if text:
                yield f"250      {text} {number:3} {number:3} {first:4} {last:4}"
            first = last + 1


def _forbidden(state: State, numbers: Numbers) -> Iterator[str]:
    for group in state.forbidden:
        if len(group.players) > 1:
            players = _listed(group.players, numbers)
            yield f"260 {group.first_round:3} {group.last_round or layout.OPEN_END:3} {players}"
            if group.first_round == 1 and group.last_round is None:
                yield f"XXP {players}"


def _adjustments(state: State, numbers: Numbers) -> Iterator[str]:
    for adjustment in state.adjustments:
        points, player = _exactly(adjustment.points), numbers[adjustment.player]
        yield f"299          {points}  {adjustment.round:3} {player:4}"
