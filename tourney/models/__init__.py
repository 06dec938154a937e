from tourney.models.accounts import CacheEntry, Invitation, Organiser
from tourney.models.event import Event, Phase
from tourney.models.log import Happening, LogEntry
from tourney.models.mail import Mail
from tourney.models.player import Army, BookedBye, Player
from tourney.models.room import Map, Table
from tourney.models.round import Game, Round, RoundInput

__all__ = [
    "Army",
    "BookedBye",
    "CacheEntry",
    "Event",
    "Game",
    "Happening",
    "Invitation",
    "LogEntry",
    "Mail",
    "Map",
    "Organiser",
    "Phase",
    "Player",
    "Round",
    "RoundInput",
    "Table",
]
