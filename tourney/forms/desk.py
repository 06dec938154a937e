"""The small forms of an event day."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from tourney import limits
from tourney.forms.events import refuse_a_far_year
from tourney.forms.fields import LineField, ParagraphsField
from tourney.models import Event, KeepApart, Penalty, Player
from tourney.text import folded, listed

MOST_SUGGESTIONS = 5


class PlayerField(LineField):
    """A player, by enough of their name to tell them from the others, or by “#” and the entry."""

    def __init__(self, event: Event, **kwargs: Any) -> None:
        widget = forms.TextInput({"list": "player-names", "autocomplete": "off"})
        super().__init__(max_length=limits.NAME_LENGTH + 10, widget=widget, **kwargs)
        self.players = event.players.entered()

    def clean(self, value: Any) -> Player | None:
        typed = super().clean(value)
        if not typed:
            return None
        if entry := re.search(r"#([0-9]{1,9})$", typed):
            found = list(self.players.filter(entry=entry[1]))
        else:
            exact = self.players.filter(plain_name=folded(typed))
            found = list((exact or self.players.named(typed))[:MOST_SUGGESTIONS])
        if not found:
            raise forms.ValidationError(f"Nobody here is called “{typed}”.")
        if len(found) > 1:
            options = listed([f"{player} #{player.entry}" for player in found])
            raise forms.ValidationError(f"“{typed}” fits several: {options}. Type one of these.")
        return found[0]


class TwoPlayersForm(forms.Form):
    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.fields["one"] = PlayerField(event, label="One player")
        self.fields["other"] = PlayerField(event, label="The other")

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            raise forms.ValidationError("That is one player twice.")


class AbsentForm(forms.Form):
    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.fields["who"] = PlayerField(event, label="Someone did not come")


class KeepApartForm(forms.ModelForm[KeepApart]):
    every_club = forms.BooleanField(label="Or the members of every club", required=False)
    is_hard = forms.BooleanField(
        label="A hard rule",
        required=False,
        help_text="Without this it is a wish, which gives way before it causes a rematch.",
    )
    field_order = ["first", "second", "club", "every_club"]

    class Meta:
        model = KeepApart
        fields = ["club", "first_round", "last_round", "is_hard"]
        field_classes = {"club": LineField}
        labels = {"club": "Or the members of a club"}

    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.event = event
        self.fields["first"] = PlayerField(event, label="One player", required=False)
        self.fields["second"] = PlayerField(event, label="The other", required=False)
        self.order_fields(self.field_order)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        players = {data["first"], data["second"]} - {None}
        chosen = [bool(players), bool(data["club"]), data.pop("every_club")]
        if sum(chosen) != 1 or len(players) == 1:
            raise forms.ValidationError("Name two players, or a club, or tick every club.")
        if data["last_round"] and data["last_round"] < data["first_round"]:
            self.add_error("last_round", "The last round comes before the first.")
        clubs = {folded(club) for club in self.event.players.values_list("club", flat=True)}
        if data["club"] and folded(data["club"]) not in clubs:
            self.add_error("club", f"No player has “{data['club']}” as their club.")


class PenaltyForm(forms.Form):
    kind = forms.ChoiceField(label="Penalty", choices=Penalty.Kind)
    points = forms.DecimalField(
        label="Points lost", required=False, min_value=0, max_value=99, decimal_places=2
    )
    reason = LineField(max_length=limits.REASON_LENGTH)

    def clean(self) -> None:
        takes_points = self.cleaned_data.get("kind") == Penalty.Kind.POINTS
        if not self.errors and takes_points != bool(self.cleaned_data["points"]):
            self.add_error("points", "Give points with “Loss of points”, and only with that.")


class AnnouncementForm(forms.Form):
    text = ParagraphsField(
        label="Announcement",
        max_length=limits.ANNOUNCEMENT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="It appears on every player's page, the public page and the projector.",
    )
    by_mail = forms.BooleanField(label="Also send it by mail", required=False)


class NextRoundForm(forms.Form):
    next_round_at = forms.DateTimeField(
        label="The next round starts",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text="Shown to everyone until that round is paired.",
        validators=[refuse_a_far_year],
    )


class ExtensionForm(forms.Form):
    minutes = forms.IntegerField(label="Extra minutes", min_value=0, max_value=600)


class MoveForm(forms.Form):
    table = forms.IntegerField(label="Move to number", min_value=1, max_value=2 * limits.TABLES)
    retire = forms.BooleanField(label="Take the old table out of use", required=False)

    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data)
        if not event.preset.has_maps or event.draft:
            del self.fields["retire"]


class CutForm(forms.Form):
    top = forms.IntegerField(
        label="The top", required=False, min_value=2, max_value=limits.QUALIFIERS
    )
    most_losses = forms.IntegerField(
        label="Or all with at most this many losses",
        required=False,
        min_value=0,
        max_value=limits.ROUNDS,
    )
    is_double = forms.BooleanField(label="Double elimination", required=False)
    has_third_place = forms.BooleanField(
        label="A game for third place", required=False, help_text="In single elimination."
    )
    has_reset = forms.BooleanField(
        label="A second final, if the first gives both a loss",
        required=False,
        help_text="In double elimination.",
    )

    def clean(self) -> None:
        given = [self.cleaned_data.get(name) is not None for name in ("top", "most_losses")]
        if not self.errors and sum(given) != 1:
            raise forms.ValidationError("Give a number of players or of losses, but not both.")
