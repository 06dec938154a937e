"""What an organiser does to a round beyond pairing it: pins, wishes, review and repair."""

from pairing.desk.findings import Finding, Kind, review
from pairing.desk.last_resort import pair_with_fewest_rematches
from pairing.desk.repairs import Repair, repair
from pairing.desk.wishes import Wished, grant_wishes, pair_with_wishes

__all__ = [
    "Finding",
    "Kind",
    "Repair",
    "Wished",
    "grant_wishes",
    "pair_with_fewest_rematches",
    "pair_with_wishes",
    "repair",
    "review",
]
