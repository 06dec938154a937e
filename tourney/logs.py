"""Keeping private links and email addresses out of the log."""

import logging
import re

_PRIVATE_LINK = re.compile(r"/(p|join)/[\w-]+")
# A database or a mail server quotes the values that it refuses.
_MAILBOX = re.compile(r"[\w.+'-]{1,64}@(?=[\w-]+\.[^\W\d])")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _PRIVATE_LINK.sub(r"/\1/[private]", super().format(record))
        return _MAILBOX.sub("[private]@", text)
