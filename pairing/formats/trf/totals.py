"""The points that a file states for each player, set against their results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from pairing.formats.trf.byes import away_from, byes_worth, settle_uncoded
from pairing.formats.trf.entries import Entry
from pairing.formats.trf.layout import in_four_columns
from pairing.history import whole_units
from pairing.state import Outcome, PlayerId, State


def reconcile(entries: Mapping[PlayerId, Entry], paired: int, settings: State) -> list[str]:
    """Give uncoded byes the value that the stated points imply, and warn of any other gap."""
    values = settings.points.by_outcome()
    units, scale = whole_units(values)
    away = away_from(settings, paired + 1)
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
            continue
        # Programs differ on whether adjustments, and a bye in the coming round, are included.
        coming = values[away[player]] if player in away else 0
        totals = [total + bye + extra for bye in (0, coming) for extra in (adjusted[player], 0)]
        if not _explain(stated, totals, entry, uncoded, values):
            warnings.append(
                f"Line {entry.record.line}: The file gives {entry.describe()} "
                f"{entry.stated_points} points, but the results add up to "
                f"{in_four_columns(totals[0]).strip()}, which is what counts."
            )
    return warnings


def _explain(
    stated: Fraction,
    totals: Sequence[Fraction],
    entry: Entry,
    uncoded: Sequence[int],
    values: Mapping[Outcome, Fraction],
) -> bool:
    """Whether one of the totals is the stated one, if need be with byes in the uncoded cells."""
    if stated in totals or in_four_columns(stated) in map(in_four_columns, totals):
        return True
    for total in dict.fromkeys(totals):
        if byes := byes_worth(stated - total, len(uncoded), values):
            for index, bye in zip(uncoded, byes, strict=False):
                entry.outcomes[index] = bye
            return True
    return False
