"""A register and its round files to an event."""

from collections.abc import Mapping
from dataclasses import replace

from pairing.errors import FileFormatError, FileFormatErrors
from pairing.formats.event_file import EventFile
from pairing.formats.limits import MAX_ROUNDS, check_count, check_size
from pairing.formats.tde.register import REGISTER, Register, Report, text_lines
from pairing.formats.tde.rounds import read_round, round_number, with_unrecorded_byes
from pairing.formats.text import american_date
from pairing.go.rules import GoRules
from pairing.state import Outcome, PlayerId, Round, State

MAX_TOTAL_BYTES = 10_000_000


def read(
    data: bytes, siblings: Mapping[str, bytes] | None = None, name: str = REGISTER
) -> EventFile:
    """The event in a register, with any round files among its `siblings`.

    Players have the ids 1, 2, 3 and so on, in the register's order. Raises `FileFormatErrors`
    with all that is wrong in the register or, if that is sound, in the round files.
    """
    report = Report()
    texts = text_lines(data, name)
    register = Register(texts, name, report)
    header, rules = register.header, GoRules()
    if not register.entries and round_number(name):
        raise FileFormatError(f"This is a round file. Open the {REGISTER} beside it.", file=name)
    if not register.entries and not report.errors:
        report.errors.append(FileFormatError("The register has no players.", file=name))
    with report.at(name):
        rules = header.go_rules()
    _raise_errors(report, by_line=True)
    kept = {REGISTER: tuple(texts)}
    rounds = _rounds(siblings or {}, register, report, kept)
    _raise_errors(report, by_line=False)
    if header.rounds and header.rounds < len(rounds):
        report.warnings.append(f"{name} announces {header.rounds} rounds, but has {len(rounds)}.")
    state = _state(register, rounds)
    if rounds and not header.round_robin:
        state = replace(state, players=rules.with_start_scores(state.players))
    return EventFile(
        state,
        name=header.name,
        start_date=american_date(header.dates[0]),
        end_date=american_date(header.dates[1]),
        start_text=header.dates[0],
        end_text=header.dates[1],
        system="round-robin" if header.round_robin else "mcmahon",
        system_options={} if header.round_robin else rules.options(),
        tiebreaks=header.tiebreaks,
        warnings=tuple(report.warnings),
        game="go",
        scorer="NBW" if header.round_robin or rules.swiss else "MMS",
        rules=header.rules,
        bands=header.bands_of(state.players),
        kept=kept,
    )


def _raise_errors(report: Report, *, by_line: bool) -> None:
    if by_line:
        report.errors.sort(key=lambda error: error.line or 0)
    if report.errors:
        raise FileFormatErrors(report.errors)


def _rounds(
    siblings: Mapping[str, bytes],
    register: Register,
    report: Report,
    kept: dict[str, tuple[str, ...]],
) -> list[Round]:
    """The rounds up to the last that has anything in it."""
    names = sorted((number, name) for name in siblings if (number := round_number(name)))
    check_count(len(names), MAX_ROUNDS, "rounds")
    check_size(sum(len(siblings[name]) for _, name in names), MAX_TOTAL_BYTES, "The round files")
    found = []
    for expected, (number, name) in enumerate(names, 1):
        if number != expected:
            fault = f"{expected}.tde is missing" if number > expected else "its round has two files"
            report.errors.append(FileFormatError(f"This cannot be read, as {fault}.", file=name))
            break
        texts = kept[f"{number}.tde"] = tuple(text_lines(siblings[name], name))
        found.append(read_round(texts, name, number, register.entries, report))
    rounds = list(with_unrecorded_byes(found, report))
    while rounds and rounds[-1] == Round():
        rounds.pop()
    return rounds


def _state(register: Register, rounds: list[Round]) -> State:
    booked: dict[int, dict[PlayerId, Outcome]] = {}
    for player, drops in register.entries.values():
        for number in drops:
            if number > len(rounds):
                booked.setdefault(number, {})[player.id] = Outcome.ABSENT
    total = register.header.rounds
    return State(
        tuple(entry.player for entry in register.entries.values()),
        tuple(rounds),
        total and max(total, len(rounds)),
        booked_byes=booked,
    )
