"""Keeping private links out of the log."""

import logging
import re

_PRIVATE_LINK = re.compile(r"/(p|join)/[\w-]{20,}")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_LINK.sub(r"/\1/[private]", super().format(record))
