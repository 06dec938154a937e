from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.validators import MaxValueValidator
from django.http import QueryDict
from django.utils import timezone

from tourney import limits
from tourney.forms.fields import (
    LineField,
    ParagraphsField,
    TimeZoneField,
    changes_in,
    time_zone_choices,
    track_changes,
)
from tourney.forms.rules import system_field
from tourney.models import Event, Organiser, Role
from tourney.presets import Preset
from tourney.queries.schedule import round_robin_of
from tourney.text import folded


def refuse_a_far_year(typed: datetime) -> None:
    if not 1900 <= typed.year <= 2200:
        raise forms.ValidationError(f"The year {typed.year} cannot be meant.")


class EventForm(forms.ModelForm[Event]):
    """The settings that every event has. It only checks them: an action saves."""

    time_zone = TimeZoneField()

    class Meta:
        model = Event
        fields = [
            "name",
            "starts_at",
            "time_zone",
            "total_rounds",
            "round_minutes",
            "player_cap",
            "army_limit",
            "description",
            "is_listed",
        ]
        field_classes = {"name": LineField, "description": ParagraphsField}
        widgets = {
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            "description": forms.Textarea({"rows": 3}),
        }
        help_texts = {
            "starts_at": "Sign-up closes then, and round 1 can be paired.",
            "round_minutes": "In minutes. Leave it empty for no clock.",
            "total_rounds": "Before any bracket. Make it 0 for a bracket alone.",
            "description": "Shown on the event page: the venue, the rules, what to bring.",
            "is_listed": "Anyone who has the link can follow the event either way.",
        }

    def __init__(self, preset: Preset, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["starts_at"].validators = [refuse_a_far_year]
        if not preset.has_armies:
            del self.fields["army_limit"]
        if self.instance.pk:
            if round_robin_of(self.instance):
                del self.fields["total_rounds"]
            track_changes(self)

    def full_clean(self) -> None:
        # The start time is read in the zone that is chosen beside it.
        chosen = self.data.get("time_zone", "")
        with timezone.override(ZoneInfo(chosen if chosen in dict(time_zone_choices()) else "UTC")):
            super().full_clean()

    def changes(self) -> dict[str, Any]:
        changes = changes_in(self)
        if "time_zone" in changes:  # The same time on the wall is then another moment.
            changes["starts_at"] = self.cleaned_data["starts_at"]
        return changes


class NewEventForm(EventForm):
    field_order = [*EventForm.Meta.fields[:3], "system"]

    def __init__(self, preset: Preset, data: QueryDict | None = None) -> None:
        initial = {"total_rounds": preset.rounds, "round_minutes": preset.round_minutes}
        super().__init__(preset, data, initial=initial)
        self.fields["time_zone"].widget.attrs["data-guess"] = "zone"
        self.fields["starts_at"].widget.attrs["data-guess"] = "start"
        self.initial["time_zone"] = "UTC"
        if preset.usual_systems:
            self.fields["system"] = system_field(preset.usual_systems, preset.system)
            self.order_fields(self.field_order)


class DayForm(forms.ModelForm[Event]):
    """The settings that a club night can do without."""

    class Meta:
        model = Event
        fields = [
            "uses_drafts",
            "players_report",
            "army_deadline",
            "first_table",
            "half_bye_limit",
            "half_bye_last_round",
        ]
        widgets = {"army_deadline": EventForm.Meta.widgets["starts_at"]}
        help_texts = {
            "uses_drafts": "Pairing then makes a private draft, which you can edit and publish.",
            "players_report": "Two matching reports make a result.",
            "army_deadline": "If armies are to lock before the start. They stay secret until then.",
            "first_table": "For a section that shares its hall with others.",
        }

    def __init__(self, preset: Preset, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["army_deadline"].validators = [refuse_a_far_year]
        for name in ("half_bye_limit", "half_bye_last_round"):
            self.fields[name].validators.append(MaxValueValidator(limits.ROUNDS))
        if not preset.has_armies:
            del self.fields["army_deadline"]
        if preset.has_maps:
            del self.fields["first_table"]
        else:
            self.fields["first_table"].label = f"Number of the first {preset.place}"
        track_changes(self)

    def changes(self) -> dict[str, Any]:
        return changes_in(self)


class StaffForm(forms.Form):
    organiser = forms.ModelChoiceField(
        Organiser.objects.order_by("username"), label="Person", empty_label=None
    )
    role = forms.TypedChoiceField(choices=Role, coerce=Role, initial=Role.ORGANISER)


class ExtendClockForm(forms.Form):
    minutes = forms.IntegerField(min_value=-600, max_value=600)


class TypeTheNameForm(forms.Form):
    """The confirmation of what cannot be undone."""

    name = LineField(label="Type the name to confirm", max_length=limits.NAME_LENGTH)

    def __init__(self, expected: str, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.expected = expected

    def clean_name(self) -> None:
        if folded(self.cleaned_data["name"]) != folded(self.expected):
            raise forms.ValidationError(f"That is not “{self.expected}”.")
