"""A limit on how often one network address may do something, shared by all web processes."""

import time
from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest

from tourney.models.accounts import CacheEntry


def _network_of(request: HttpRequest) -> str:
    """Whoever has one IPv6 address has the whole /64 around it."""
    address = ip_address(get_adapter(request).get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


class Throttle:
    def __init__(self, request: HttpRequest, action: str, per_minute: int) -> None:
        self.key = f"throttle:{action}:{_network_of(request)}:{int(time.time() // 60)}"
        self.per_minute = per_minute

    def is_spent(self) -> bool:
        return bool(cache.get(self.key, 0) >= self.per_minute)

    @transaction.atomic
    def spend(self) -> None:
        # Locked, or requests that come together would count as one.
        CacheEntry.objects.select_for_update().filter(pk=cache.make_key(self.key)).first()
        cache.set(self.key, cache.get(self.key, 0) + 1, timeout=120)
