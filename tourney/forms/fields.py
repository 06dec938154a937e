"""Fields that take text as it is really typed or pasted."""

import unicodedata
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from tourney.text import one_line


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        # What is far too long goes to its refusal as it is, since tidying it would take seconds.
        return typed if self.max_length and len(typed) > 4 * self.max_length else self.tidy(typed)

    def tidy(self, typed: str) -> str:
        return one_line(typed)


class ParagraphsField(LineField):
    def tidy(self, typed: str) -> str:
        return "\n".join(map(one_line, typed.splitlines())).strip()


class AddressField(forms.EmailField):
    """An email address without the invisible marks that copying from a contact card brings."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return "".join(char for char in typed if unicodedata.category(char) != "Cf").strip()


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    # Includes older names such as Asia/Calcutta, which browsers still report.
    places = (zone for zone in available_timezones() if "/" in zone)
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *sorted(places)]]


class TimeZoneField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=time_zone_choices, initial="UTC", **kwargs)


def track_changes(form: forms.BaseForm) -> None:
    """Make `changes_in` see only what was edited, however long the page has been open."""
    for name, field in form.fields.items():
        field.show_hidden_initial = True
        if isinstance(shown := form.initial.get(name), datetime):  # Its box has no seconds.
            form.initial = {**form.initial, name: shown.replace(second=0, microsecond=0)}


def changes_in(form: forms.BaseForm) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in form.changed_data}
