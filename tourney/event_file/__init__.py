"""A whole event as one JSON file. docs/event-file.md describes the format."""

from tourney.event_file.layout import MAX_BYTES
from tourney.event_file.reader import Contents, is_event_file, read, read_own
from tourney.event_file.writer import write

__all__ = ["MAX_BYTES", "Contents", "is_event_file", "read", "read_own", "write"]
