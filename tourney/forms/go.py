"""The settings of a McMahon event."""

from dataclasses import asdict
from typing import Any, cast

from django import forms

from pairing.errors import PairingError
from pairing.go.bands import bands_down_to
from pairing.go.ranks import RANKS, level, parse_rank
from pairing.go.rules import MAX_KOMI, MAX_STONES, GoRules
from tourney import limits
from tourney.forms.settings import SettingsForm
from tourney.queries.go import suggested_bar

AMATEUR_RANKS = [rank for rank in RANKS if not rank.endswith("p")]
SEEDINGS = [("fold", "Fold"), ("slide", "Slide"), ("random", "Random")]
ROUNDINGS = [
    ("unplayed", "Points from byes and absences"),
    ("total", "The whole score"),
    ("none", "Nothing"),
]


def _halves(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=[(0, "0"), (1, "½"), (2, "1")], coerce=int)


def _komi(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=-MAX_KOMI, max_value=MAX_KOMI)


class McMahonForm(SettingsForm):
    swiss = forms.BooleanField(label="Plain Swiss: everyone starts level", required=False)
    bar = forms.ChoiceField(
        required=False,
        help_text="Those at or above it start on top. It is fixed when round 1 is paired.",
    )
    floor = forms.ChoiceField(help_text="Those below it start there.")
    absence_halves = _halves("An absence adds to the McMahon score")
    bye_halves = _halves("The bye adds to the McMahon score")
    rounding = forms.ChoiceField(label="Round down", choices=ROUNDINGS)
    early_seeding = forms.ChoiceField(label="Seeding of the first rounds", choices=SEEDINGS)
    seeding = forms.ChoiceField(label="Seeding after them", choices=SEEDINGS)
    early_rounds = forms.IntegerField(
        label="How many first rounds", min_value=0, max_value=limits.ROUNDS
    )
    keep_apart = forms.ChoiceField(
        label="Keep clubmates apart",
        choices=[("below-top", "Below the top"), ("everyone", "Everywhere"), ("nobody", "Nowhere")],
    )
    komi = _komi("Komi in even games")
    max_handicap = forms.IntegerField(
        label="Most stones", min_value=0, max_value=MAX_STONES, help_text="0 for even games only."
    )
    handicap_reduction = forms.IntegerField(
        min_value=-1, max_value=MAX_STONES, help_text="With 1, a gap of five gives four stones."
    )
    handicap_by = forms.ChoiceField(choices=[("score", "McMahon score"), ("rank", "Rank")])
    no_handicap_from = forms.ChoiceField(
        label="No stones from", help_text="Stronger players count as this rank."
    )
    bands = forms.CharField(
        label="Prize bands",
        required=False,
        max_length=200,
        help_text="The weakest rank of each band but the last, such as: 1d, 5k, 12k.",
    )

    def current(self) -> dict[str, Any]:
        event = self.event
        rules = GoRules.of(event.system_options)
        for name in ("bar", "floor", "no_handicap_from"):
            # A file may have brought a rank that is not on offer, which saving must not lose.
            ranks = dict.fromkeys([*AMATEUR_RANKS, getattr(rules, name)])
            choices = [(rank, rank) for rank in ranks]
            if name == "bar":
                choices.insert(0, ("", self._suggestion(rules)))
            cast("forms.ChoiceField", self.fields[name]).choices = choices
        bands = ", ".join(weakest for _, weakest in event.bands[:-1])
        return asdict(rules) | {"bar": "" if event.bar_follows_field else rules.bar, "bands": bands}

    def _suggestion(self, rules: GoRules) -> str:
        if not self.event.rounds_paired:
            return f"As suggested: {suggested_bar(self.event, rules.floor)} for now"
        return f"As suggested: {rules.bar}" if self.event.bar_follows_field else "As suggested"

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
        if "bar" not in options and not self.event.rounds_paired:
            options["bar"] = suggested_bar(self.event, options["floor"])
        if "swiss" in self.changed_data:
            settings["scorer"] = ""
        return settings | {"system_options": self.event.system_options | options}


class HandicapForm(forms.Form):
    handicap = forms.IntegerField(label="Stones for Black", min_value=0, max_value=MAX_STONES)
    komi = _komi("Komi")
