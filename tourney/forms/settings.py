from typing import Any

from django import forms
from django.http import QueryDict

from tourney.models import Event


class SettingsForm(forms.Form):
    """A form that opens on an event's settings, and gives back new ones."""

    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.event = event
        self.initial = self.current()

    def current(self) -> dict[str, Any]:
        return {}

    def settings(self) -> dict[str, Any]:
        raise NotImplementedError
