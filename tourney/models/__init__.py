from tourney.models.accounts import CacheEntry, Invitation, Organiser
from tourney.models.cut import Cut
from tourney.models.event import Event, Phase, Role, Staff
from tourney.models.files import MemberList, Snapshot
from tourney.models.game import Game, Report, Verdict
from tourney.models.log import Happening, LogEntry
from tourney.models.mail import Mail
from tourney.models.player import Army, BookedBye, Player
from tourney.models.room import Map, Table
from tourney.models.round import Round, RoundInput
from tourney.models.rulings import Announcement, KeepApart, Penalty

__all__ = [
    "Announcement",
    "Army",
    "BookedBye",
    "CacheEntry",
    "Cut",
    "Event",
    "Game",
    "Happening",
    "Invitation",
    "KeepApart",
    "LogEntry",
    "Mail",
    "Map",
    "MemberList",
    "Organiser",
    "Penalty",
    "Phase",
    "Player",
    "Report",
    "Role",
    "Round",
    "RoundInput",
    "Snapshot",
    "Staff",
    "Table",
    "Verdict",
]
