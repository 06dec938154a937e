from typing import Any

from django import forms

from pairing.initial_order import TITLES
from pairing.state import Outcome
from tourney.forms.fields import AddressField, LineField, ParagraphsField
from tourney.models import Army, Event, Player
from tourney.text import one_line
from tourney.wording import OUTCOME_LABELS

RATING_FIELDS = ["rating", "title", "federation", "member_id", "sex", "born"]


class PlayerForm(forms.ModelForm[Player]):
    """Every detail of a player that the event's preset uses. An action saves it."""

    class Meta:
        model = Player
        fields = ["name", "email", *RATING_FIELDS, "categories"]
        field_classes = {
            "email": AddressField,
            **dict.fromkeys(["name", "federation", "member_id", "born", "categories"], LineField),
        }
        widgets: dict[str, forms.Widget] = {
            "sex": forms.Select(choices=[("", ""), ("w", "Woman"), ("m", "Man")])
        }
        help_texts = {
            "federation": "Three letters, such as NOR.",
            "born": "As YYYY/MM/DD. Only the rating report shows it.",
            "categories": "For prizes, separated by commas: Junior, Newcomer.",
        }

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "title" in self.fields:
            # A file may have brought a national title, which saving the form must not lose.
            titles = dict.fromkeys(["", *TITLES, self.instance.title])
            self.fields["title"].widget = forms.Select(choices=[(each, each) for each in titles])
        if not event.preset.has_ratings:
            for name in RATING_FIELDS:
                self.fields.pop(name, None)

    def clean_federation(self) -> str:
        return str(self.cleaned_data["federation"]).upper()

    def clean_categories(self) -> str:
        names = map(one_line, self.cleaned_data["categories"].replace(";", ",").split(","))
        return ", ".join(dict.fromkeys(filter(None, names)))


class QuickPlayerForm(PlayerForm):
    class Meta(PlayerForm.Meta):
        fields = ["name", "email", "rating"]


class SignUpForm(PlayerForm):
    class Meta(PlayerForm.Meta):
        fields = ["name", "email", "rating", "member_id"]
        labels = {"name": "Your name"}
        help_texts = {"email": "For your private link and your matchups. It is never shown."}
        widgets = {
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
        }


class LostLinkForm(forms.Form):
    email = AddressField(label="Email address")


class ArmyForm(forms.ModelForm[Army]):
    class Meta:
        model = Army
        fields = ["units", "points"]
        field_classes = {"units": ParagraphsField}
        widgets = {"units": forms.Textarea({"rows": 8})}

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if event.army_limit:
            self.fields["points"].help_text = f"The limit is {event.army_limit}."


class ByeForm(forms.Form):
    KINDS = (Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE, Outcome.ABSENT)

    round_number = forms.IntegerField()
    outcome = forms.TypedChoiceField(
        label="Counts as",
        choices=[(kind.value, OUTCOME_LABELS[kind]) for kind in KINDS],
        coerce=Outcome,
    )

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["round_number"] = forms.IntegerField(
            label="Round",
            min_value=1,
            max_value=event.total_rounds,
            initial=min(event.next_round, event.total_rounds),
        )
