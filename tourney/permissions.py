"""What each person may do."""

from django.contrib.auth.models import AnonymousUser

from tourney.models import Event, Organiser, Role

STAFF = frozenset(Role)
ORGANISERS = frozenset({Role.OWNER, Role.ORGANISER})
OWNERS = frozenset({Role.OWNER})


def role_of(user: Organiser | AnonymousUser, event: Event) -> Role | None:
    """An event without any staff is the first organiser's."""
    if user.pk is None:
        return None
    roles = dict(event.staff.values_list("organiser", "role"))
    if user.pk in roles:
        return Role(roles[user.pk])
    return Role.OWNER if user.is_superuser and not roles else None


def may_invite(user: Organiser) -> bool:
    return user.is_superuser
