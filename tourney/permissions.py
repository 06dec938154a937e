"""What each person may do."""

from django.contrib.auth.models import AnonymousUser

from tourney.models import Event, Organiser


def may_run(user: Organiser | AnonymousUser, event: Event) -> bool:
    return user.pk is not None and event.organisers.filter(pk=user.pk).exists()


def may_invite(user: Organiser) -> bool:
    return user.is_superuser
