"""A limit on how often one network address may do something, shared by all web processes."""

import time

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest


class Throttle:
    def __init__(self, request: HttpRequest, action: str, per_minute: int) -> None:
        address = get_adapter(request).get_client_ip(request)
        self.key = f"throttle:{action}:{address}:{int(time.time() // 60)}"
        self.per_minute = per_minute

    def is_spent(self) -> bool:
        return bool(cache.get(self.key, 0) >= self.per_minute)

    def spend(self) -> None:
        cache.set(self.key, cache.get(self.key, 0) + 1, timeout=120)
