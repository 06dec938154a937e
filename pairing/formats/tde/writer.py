"""An event as a register and round files. A line that was read is rewritten only if it changed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import count

from pairing.errors import PairingError
from pairing.formats.event_file import EventFile
from pairing.formats.export import (
    WINNERS,
    Written,
    called,
    go_rules,
    joined_name,
    not_held,
    written,
)
from pairing.formats.tde.directives import option_directives, subjects, words_of
from pairing.formats.tde.lines import Directive, PlayerLine, is_strength, normal_id
from pairing.formats.tde.register import KNOWN_FLAG, REGISTER, Entry, Register, Report, listed_flag
from pairing.formats.tde.rounds import AWAY_WORDS, away_note, game_in
from pairing.formats.text import on_one_line
from pairing.go.ranks import aga_rating, rank_of
from pairing.state import Game, Outcome, Player, PlayerId, Result

_LONGEST_TEXT = 1000


def write(file: EventFile) -> dict[str, Written]:
    """The register and every round, by file name."""
    ids = _ids(file)
    rounds = {f"{n}.tde": _round(file, n, ids) for n in range(1, file.state.next_round)}
    return {REGISTER: write_register(file)} | rounds


def write_register(file: EventFile) -> Written:
    texts = file.kept.get(REGISTER, ())
    old = Register(texts, REGISTER, Report())
    lines, warnings = dict(enumerate(texts, 1)), list[str]()
    added = _edit_directives(file, old, lines)
    entries = _entries(file, old, warnings)
    changed = {id_ for id_, entry in old.entries.items() if not _same(entry, entries.get(id_))}
    for number, line in old.lines.items():
        if isinstance(line, PlayerLine) and line.id not in entries:
            del lines[number]
        elif isinstance(line, PlayerLine) and line.id in changed:
            lines[number] = str(_line(line.id, entries[line.id], line))
        elif isinstance(line, Directive) and listed_flag(line):
            listed = words_of(line.value)
            if (still := [word for word in listed if normal_id(word) not in changed]) != listed:
                lines[number] = " ".join(["##", line.key, *still])
    new = [str(_line(id_, entry)) for id_, entry in entries.items() if id_ not in old.entries]
    return written([*added, *lines.values(), *new], warnings)


def write_round(file: EventFile, number: int) -> Written:
    """The file for that round, with the ids that `write_register` gives."""
    return _round(file, number, _ids(file))


def _ids(file: EventFile) -> dict[PlayerId, str]:
    """Each player's member id, or else the lowest free TMP number."""
    owners: dict[str, PlayerId] = {}
    for player in file.state.players:
        with suppress(PairingError):
            id_ = normal_id(player.member_id)
            if re.search("[0-9]", id_) or "," in player.name.strip(" ,"):
                owners.setdefault(id_, player.id)
    own = {player: id_ for id_, player in owners.items()}
    # The id of someone who has left would bring their flags and comment with it.
    kept = "\n".join(file.kept.get(REGISTER, ()))
    taken = {*owners, *map(normal_id, re.findall(r"(?i)\bTMP[0-9]{1,9}\b", kept, re.ASCII))}
    free = (id_ for number in count(1) if (id_ := f"TMP{number}") not in taken)
    return {player.id: own.get(player.id) or next(free) for player in file.state.players}


def _edit_directives(file: EventFile, old: Register, lines: dict[int, str]) -> list[str]:
    """Strike out the directives that no longer hold, and return those to add."""
    stale, added = set[str](), []
    for keys, holds, directives in subjects(file):
        if not holds(old.header):
            stale.update(keys)
            added += directives
    if (options := option_directives(file, old.header)) is not None:
        stale.add("OPTION")
        added += options
    for number, line in old.lines.items():
        if isinstance(line, Directive) and line.key in stale:
            del lines[number]
    return [f"## {on_one_line(directive)[:_LONGEST_TEXT]}" for directive in added]


def _entries(file: EventFile, old: Register, warnings: list[str]) -> dict[str, Entry]:
    """The players as a register can hold them."""
    state, rules, ids = file.state, go_rules(file), _ids(file)
    drops: dict[PlayerId, set[int]] = {player.id: set() for player in state.players}
    for number, byes in state.booked_byes.items():
        for player_id in byes.keys() & drops.keys():
            drops[player_id].add(number)
            if byes[player_id] not in (Outcome.ABSENT, Outcome.NOT_ENTERED):
                warnings.append(f"Round {number}: the bye of {ids[player_id]} becomes an absence.")
    entries = {}
    for player in state.players:
        before = old.entries.get(ids[player.id], Entry(Player(0)))
        usual = rules.start_score(player._replace(start_score=None))
        stated = player.start_score != usual or before.player.start_score == usual
        held = _as_held(player, before.player, warnings)
        entries[ids[player.id]] = Entry(
            held._replace(start_score=player.start_score if stated else None),
            frozenset(drops[player.id] | {n for n in before.drops if n < state.next_round}),
        )
    return entries


def _as_held(player: Player, before: Player, warnings: list[str]) -> Player:
    name = player.name if player.name == before.name != "" else _safe_name(player.name)
    if name != player.name:
        warnings.append(f"The name “{called(player)}” is written as “{name}”.")
    club = player.club
    if club != before.club:
        club = re.sub(r'[\s#,="]+', "_", on_one_line(club)[:_LONGEST_TEXT])
    return Player(
        0,
        name,
        None if aga_rating(player) is None else player.rating,
        withdrawn=player.withdrawn,
        rank=rank_of(player),
        club=club,
        bye_volunteer=player.bye_volunteer,
    )


def _safe_name(name: str) -> str:
    """The name without anything that would end it: #, = or a word like a rank."""

    def safe(word: re.Match[str]) -> str:
        return f"_{word[0]}" if is_strength(word[0]) else word[0]

    text = re.sub(r"[^\s,]+", safe, re.sub("[#=]", " ", on_one_line(name)[:_LONGEST_TEXT]))
    text = re.sub(r"(?i)(?<![^\s,])([0-9]+)\s+(?=(k|d|p|kyu|dan|pro)\b)", r"_\1 ", text)
    parts = [" ".join(part.split()) for part in text.split(",") if part.strip()] or ["Unknown"]
    return joined_name(parts[0], ", ".join(parts[1:]))


def _same(old: Entry, new: Entry | None) -> bool:
    return Entry(old.player._replace(id=0, member_id=""), old.drops) == new


def _line(id_: str, entry: Entry, old: PlayerLine | None = None) -> PlayerLine:
    player = entry.player
    rating = aga_rating(player)
    if rating is not None:
        rating = Decimal(f"{rating:.2f}")
        if old and isinstance(old.strength, Decimal) and int(100 * old.strength) == 100 * rating:
            rating = old.strength
    flags = [
        *["DROP"] * player.withdrawn,
        *(f"DROP{number}" for number in sorted(entry.drops)),
        *["BYE"] * player.bye_volunteer,
        *[f"START={player.start_score}"] * (player.start_score is not None),
        *(flag for flag in (old.flags if old else ()) if not KNOWN_FLAG.fullmatch(flag)),
    ]
    last, _, first = player.name.partition(", ")
    strength = rating or player.rank or Decimal("0.0")
    comment = old.comment if old else ""
    return PlayerLine(id_, last, first, strength, tuple(flags), player.club, comment)


def _round(file: EventFile, number: int, ids: Mapping[PlayerId, str]) -> Written:
    round_, rules = file.state.rounds[number - 1], go_rules(file)
    players = {player.id: player for player in file.state.players}
    comments, old = _kept_round(file, number, ids)
    lines, warnings = [], []
    for game in round_.games:
        if game.result is not Result.PENDING and not (game.result in WINNERS and game.rated):
            warnings.append(not_held(number, game, players, "written without a result"))
        result = game.result if game.result in WINNERS and game.rated else Result.PENDING
        komi = rules.komi_with(game.handicap) if game.komi is None else game.komi
        held = Game(game.first, game.second, result, handicap=game.handicap, komi=komi)
        before, text = old.get(game[:2], (None, ""))
        if before != held:
            remark = text.partition("#")[2].strip() or " : ".join(
                on_one_line(called(players[player]))[:_LONGEST_TEXT] for player in game[:2]
            )
            terms = f"{WINNERS.get(result, '?')} {game.handicap} {komi:g}"
            text = f"{ids[game.first]} {ids[game.second]} {terms} # {remark}"
        lines.append(text)
    return written([*comments, *lines, *_away_notes(file, number, ids)], warnings)


def _kept_round(
    file: EventFile, number: int, ids: Mapping[PlayerId, str]
) -> tuple[list[str], dict[tuple[PlayerId, PlayerId], tuple[Game, str]]]:
    """The comments of the file that was read, and its games with their lines."""
    players = {id_: player for player, id_ in ids.items()}
    comments, games = [], {}
    for text in file.kept.get(f"{number}.tde", ()):
        with suppress(PairingError):  # One of the two may have been removed since.
            if game := game_in(text, players):
                games[game.first, game.second] = game, text
            elif text.strip() and not away_note(text):
                comments.append(text)
    return comments, games


def _away_notes(file: EventFile, number: int, ids: Mapping[PlayerId, str]) -> Iterator[str]:
    round_ = file.state.rounds[number - 1]
    seated = {player for game in round_.games for player in game[:2]}
    for player, id_ in ids.items():
        if player not in seated:
            yield f"# {AWAY_WORDS[round_.byes.get(player, Outcome.ABSENT)]}: {id_}"
