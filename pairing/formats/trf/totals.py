"""The points that a file states for each player, set against their results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from pairing.formats.trf.byes import byes_worth, settle_uncoded
from pairing.formats.trf.entries import Entry
from pairing.formats.trf.layout import in_four_columns
from pairing.history import whole_units
from pairing.state import Outcome, PlayerId, State


def reconcile(entries: Mapping[PlayerId, Entry], paired: int, settings: State) -> list[str]:
    """Give uncoded byes the value that the stated points imply, and warn of any other gap."""
    values = settings.points.by_outcome()
    units, scale = whole_units(values)
    adjusted: dict[PlayerId, Fraction] = defaultdict(Fraction)
    for adjustment in settings.adjustments:
        adjusted[adjustment.player] += adjustment.points
    warnings = []
    agreed: set[tuple[str, int]] = set()  # Most players share a total, and fractions are slow.
    for player, entry in entries.items():
        uncoded = settle_uncoded(entry, paired)
        earned = sum(map(units.__getitem__, entry.outcomes[:paired]))
        if not entry.stated_points or (entry.stated_points, earned) in agreed:
            continue
        stated, total = entry.record.points(entry.stated_points), Fraction(earned, scale)
        if stated == total:
            agreed.add((entry.stated_points, earned))
        totals = list(_ways_to_count(total, adjusted[player], player, paired + 1, settings))
        if in_four_columns(stated) in map(in_four_columns, totals):
            continue
        for way in totals:
            if byes := byes_worth(stated - way, len(uncoded), values):
                for index, bye in zip(uncoded, byes, strict=False):
                    entry.outcomes[index] = bye
                break
        else:
            warnings.append(
                f"Line {entry.record.line}: The file gives {entry.describe()} "
                f"{entry.stated_points} points, but the results add up to "
                f"{in_four_columns(totals[0]).strip()}, which is what counts."
            )
    return warnings


def _ways_to_count(
    results: Fraction, adjusted: Fraction, player: PlayerId, coming: int, settings: State
) -> Iterator[Fraction]:
    """Programs differ on whether adjustments, and a bye in the coming round, are included."""
    booked = settings.booked_byes.get(coming, {}).get(player, Outcome.PENDING)
    for bye in (0, settings.points.by_outcome()[booked]):
        yield results + bye + adjusted
        yield results + bye
