from datetime import datetime, timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tourney.models.chance import new_token

INVITATION_LIFETIME = timedelta(days=7)


class Organiser(AbstractUser):
    """Someone who runs events. The first is the superuser, who invites the others."""


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def valid(self) -> InvitationQuerySet:
        return self.filter(created_at__gt=timezone.now() - INVITATION_LIFETIME)


class Invitation(models.Model):
    """A link that creates one organiser, and is deleted by doing so."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    invited_by = models.ForeignKey(Organiser, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Invitation of {self.created_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + INVITATION_LIFETIME


class CacheEntry(models.Model):
    """The table of the database cache, which counts failed sign-ins for all web processes.

    It is a model only so that `migrate` creates it, with no `createcachetable` to forget.
    """

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
