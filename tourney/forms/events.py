from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tourney.forms.fields import LineField, ParagraphsField, TimeZoneField, time_zone_choices
from tourney.forms.rules import system_field
from tourney.models import Event, Organiser
from tourney.presets import Preset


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
            "description": "Shown on the event page: the venue, the rules, what to bring.",
            "is_listed": "Anyone who has the link can follow the event either way.",
        }

    def __init__(self, preset: Preset, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not preset.has_armies:
            del self.fields["army_limit"]

    def full_clean(self) -> None:
        # The start time is read in the zone that is chosen beside it.
        chosen = self.data.get("time_zone", "")
        with timezone.override(ZoneInfo(chosen if chosen in dict(time_zone_choices()) else "UTC")):
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        typed: datetime = self.cleaned_data["starts_at"]
        if not 1900 <= typed.year <= 2200:
            raise forms.ValidationError(f"The year {typed.year} cannot be meant.")
        stored = self.initial.get("starts_at")
        # The field shows no seconds, and that alone is no change.
        return stored if stored and stored.replace(second=0, microsecond=0) == typed else typed


class NewEventForm(EventForm):
    field_order = [*EventForm.Meta.fields[:3], "system"]

    def __init__(self, preset: Preset, data: QueryDict | None = None) -> None:
        initial = {"total_rounds": preset.rounds, "round_minutes": preset.round_minutes}
        super().__init__(preset, data, initial=initial)
        self.fields["time_zone"].widget.attrs["data-guess"] = "zone"
        self.fields["starts_at"].widget.attrs["data-guess"] = "start"
        self.initial["time_zone"] = "UTC"
        if preset.has_ratings:
            self.fields["system"] = system_field(["dutch", "round-robin", "keizer"], preset.system)
            self.order_fields(self.field_order)


class AddOrganiserForm(forms.Form):
    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.candidates = Organiser.objects.exclude(events=event).order_by("username")
        self.fields["organiser"] = forms.ModelChoiceField(self.candidates, empty_label=None)


class ExtendClockForm(forms.Form):
    minutes = forms.IntegerField(min_value=-600, max_value=600)
