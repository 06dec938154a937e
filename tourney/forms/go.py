"""The settings of a McMahon event."""

from dataclasses import asdict
from typing import Any

from django import forms

from pairing.errors import PairingError
from pairing.go.bands import bands_down_to
from pairing.go.ranks import RANKS, level, parse_rank
from pairing.go.rules import MAX_STONES, GoRules
from tourney.forms.settings import SettingsForm

AMATEUR_RANKS = [(rank, rank) for rank in RANKS if not rank.endswith("p")]
SEEDINGS = [("fold", "Fold"), ("slide", "Slide"), ("random", "Random")]


class McMahonForm(SettingsForm):
    swiss = forms.BooleanField(label="Plain Swiss: everyone starts level", required=False)
    bar = forms.ChoiceField()
    floor = forms.ChoiceField(choices=AMATEUR_RANKS, help_text="Those below it start there.")
    early_seeding = forms.ChoiceField(label="Seeding of the first rounds", choices=SEEDINGS)
    seeding = forms.ChoiceField(label="Seeding after them", choices=SEEDINGS)
    early_rounds = forms.IntegerField(label="How many first rounds", min_value=0, max_value=99)
    keep_apart = forms.ChoiceField(
        label="Keep clubmates apart",
        choices=[("below-top", "Below the top"), ("everyone", "Everywhere"), ("nobody", "Nowhere")],
    )
    komi = forms.FloatField(label="Komi in even games", min_value=-99, max_value=99, step_size=0.5)
    max_handicap = forms.IntegerField(
        label="Most stones", min_value=0, max_value=MAX_STONES, help_text="0 for even games only."
    )
    handicap_reduction = forms.IntegerField(min_value=0, max_value=MAX_STONES)
    handicap_by = forms.ChoiceField(choices=[("score", "McMahon score"), ("rank", "Rank")])
    no_handicap_from = forms.ChoiceField(label="No stones from", choices=AMATEUR_RANKS)
    bands = forms.CharField(
        label="Prize bands",
        required=False,
        max_length=200,
        help_text="The weakest rank of each band but the last, such as: 1d, 5k, 12k.",
    )

    def current(self) -> dict[str, Any]:
        event = self.event
        rules = GoRules.of(event.system_options)
        suggested = (
            f"As suggested: {rules.bar} for now" if event.bar_follows_field else "As suggested"
        )
        self.fields["bar"] = forms.ChoiceField(
            choices=[("", suggested), *AMATEUR_RANKS],
            required=False,
            help_text="Those at or above it start on top. It is fixed when round 1 is paired.",
        )
        bands = ", ".join(weakest for _, weakest in event.bands[:-1])
        return asdict(rules) | {"bar": "" if event.bar_follows_field else rules.bar, "bands": bands}

    def clean_bands(self) -> list[list[str]]:
        if "bands" not in self.changed_data:
            return list(self.event.bands)
        typed = filter(str.strip, self.cleaned_data["bands"].split(","))
        try:
            levels = [level(parse_rank(rank)) for rank in typed]
        except PairingError as error:
            raise forms.ValidationError(str(error)) from error
        return [list(band) for band in bands_down_to(levels)] if levels else []

    def clean(self) -> None:
        if self.errors:
            return
        if self.event.rounds_paired and {"swiss", "bar", "floor"} & set(self.changed_data):
            raise forms.ValidationError("The start scores were fixed when round 1 was paired.")
        try:
            GoRules.of(self.settings()["system_options"])
        except PairingError as error:
            raise forms.ValidationError(str(error)) from error

    def settings(self) -> dict[str, Any]:
        options = {name: value for name, value in self.cleaned_data.items() if value != ""}
        settings = {"bands": options.pop("bands"), "bar_follows_field": "bar" not in options}
        if "swiss" in self.changed_data:
            settings["scorer"] = ""
        return settings | {"system_options": self.event.system_options | options}


class HandicapForm(forms.Form):
    handicap = forms.IntegerField(label="Stones for Black", min_value=0, max_value=MAX_STONES)
    komi = forms.FloatField(min_value=-99, max_value=99, step_size=0.5)
