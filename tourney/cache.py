"""The cache that holds rate limits and previewed uploads."""

from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import transaction


class CommittingCache(DatabaseCache):
    """Django's hides a failed commit. On a full disk, a sign-in would then be refused as one try
    too many, and wrong codes would go uncounted. Here the commit comes outside its reach.
    """

    @transaction.atomic
    def add(self, *args: Any, **kwargs: Any) -> bool:
        return super().add(*args, **kwargs)

    @transaction.atomic
    def set(self, *args: Any, **kwargs: Any) -> None:
        super().set(*args, **kwargs)
