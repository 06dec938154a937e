"""Lists of players from any spreadsheet: read, cleaned, and matched to those already entered.

Nothing here touches the database. A file that cannot be read raises `FileFormatError`.
"""

from tourney.rosters.columns import Field
from tourney.rosters.matches import Entered, Match, Verdict, match
from tourney.rosters.rows import RosterRow, entries
from tourney.rosters.sheet import MAX_BYTES, Sheet, read_sheet

__all__ = [
    "MAX_BYTES",
    "Entered",
    "Field",
    "Match",
    "RosterRow",
    "Sheet",
    "Verdict",
    "entries",
    "match",
    "read_sheet",
]
