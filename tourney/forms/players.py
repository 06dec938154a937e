import re
from typing import Any

from django import forms
from django.core.validators import MinValueValidator

from pairing.errors import PairingError
from pairing.formats.text import unambiguous_date
from pairing.go.ranks import parse_rank
from pairing.initial_order import TITLES
from pairing.state import Outcome
from tourney.forms.fields import AddressField, LineField, ParagraphsField, track_changes
from tourney.models import Army, Event, Player
from tourney.text import one_line, surname_first
from tourney.wording import OUTCOME_LABELS

DETAILS = [
    "go_rank",
    "rating",
    "title",
    "federation",
    "member_id",
    "pin",
    "sex",
    "born",
    "bye_volunteer",
]
DAY_FIELDS = ["fixed_table", "avoids_stream", "army_lock"]


class PlayerForm(forms.ModelForm[Player]):
    """Every detail of a player that the event's preset uses. An action saves it."""

    class Meta:
        model = Player
        fields = ["name", "surname", "email", *DETAILS, "club", "categories", *DAY_FIELDS]
        field_classes = {
            "email": AddressField,
            **dict.fromkeys(
                ["name", "surname", "federation", "member_id", "born", "club", "categories"],
                LineField,
            ),
        }
        help_texts = {
            "surname": "Rating reports put it first. Give it if it is not the last word.",
            "federation": "Its code, such as NOR.",
            "born": "As YYYY/MM/DD. Only the rating report shows it.",
            "fixed_table": "They play there in every round, whoever the opponent is.",
            "categories": "For prizes, separated by commas: Junior, Newcomer.",
        }

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        preset = event.preset
        unused = [
            *(name for name in ("surname", *DETAILS) if name not in preset.details),
            *(() if preset.has_maps else ["avoids_stream"]),
            *(() if preset.has_armies else ["army_lock"]),
        ]
        for name in unused:
            self.fields.pop(name, None)
        if "member_id" in self.fields:
            self.fields["member_id"].label = preset.member_id_label
        if "go_rank" in self.fields:
            self.fields["go_rank"] = LineField(
                label="Rank", required=False, max_length=10, help_text="Such as 12k, 3d or 1p."
            )
        elif "rating" in self.fields:
            self.fields["rating"].validators.append(MinValueValidator(0))
        if "title" in self.fields:
            # A file may have brought a national title, which saving the form must not lose.
            titles = dict.fromkeys(["", *TITLES, self.instance.title])
            self.fields["title"] = forms.ChoiceField(
                choices=[(each, each) for each in titles], required=False
            )
            sexes = {self.instance.sex: self.instance.sex, "": "", "w": "Woman", "m": "Man"}
            self.fields["sex"] = forms.ChoiceField(choices=sexes, required=False)
        if self.instance.pk:
            track_changes(self)

    def clean_surname(self) -> str:
        surname: str = self.cleaned_data["surname"]
        name = self.cleaned_data.get("name")
        if surname and name and "," not in name and surname_first(name, surname) == name:
            raise forms.ValidationError("Give a part of the name, spelt the same, or nothing.")
        return surname

    def clean_go_rank(self) -> str:
        try:
            return parse_rank(self.cleaned_data["go_rank"]) if self.cleaned_data["go_rank"] else ""
        except PairingError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_born(self) -> str:
        typed: str = self.cleaned_data["born"]
        if typed in {"", self.instance.born} or re.fullmatch(r"(19|20)[0-9]{2}", typed):
            return typed
        if (day := unambiguous_date(typed)) is None:
            raise forms.ValidationError("Write it as YYYY/MM/DD, or give the year alone.")
        return f"{day:%Y/%m/%d}"

    def clean_federation(self) -> str:
        return str(self.cleaned_data["federation"]).upper()

    def clean_categories(self) -> str:
        names = map(one_line, self.cleaned_data["categories"].replace(";", ",").split(","))
        return ", ".join(dict.fromkeys(filter(None, names)))


class QuickPlayerForm(PlayerForm):
    class Meta(PlayerForm.Meta):
        fields = ["name", "email", "go_rank", "rating"]


class SignUpForm(PlayerForm):
    class Meta(PlayerForm.Meta):
        fields = ["name", "email", "go_rank", "rating", "member_id"]
        labels = {"name": "Your name"}
        help_texts = {"email": "For your private link and your matchups. It is never shown."}
        widgets = {
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
        }


class LostLinkForm(forms.Form):
    email = AddressField(label="Email address")


class CodeForm(forms.Form):
    code = LineField(
        label="Personal code",
        max_length=20,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
        help_text="It is printed on your card, such as 4KQ7B-XR2MD.",
    )

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"].upper()))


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
        if not event.preset.has_ratings:  # Half-point byes are a custom of rated games.
            self.initial["outcome"] = Outcome.ABSENT.value
