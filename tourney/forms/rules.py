"""How an event is paired and ranked."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from pairing.errors import PairingError
from pairing.standings import Criterion, plain, tiebreak_named
from pairing.state import Points, Side
from pairing.systems import SYSTEMS, system_named
from tourney import codec, limits
from tourney.forms.go import McMahonForm
from tourney.forms.settings import SettingsForm
from tourney.models import Event
from tourney.queries.standings import current_state, ranking_settings


def system_field(names: Iterable[str], initial: str) -> forms.ChoiceField:
    choices = [
        (name, format_html("{} <small>{}</small>", SYSTEMS[name].label, SYSTEMS[name].summary))
        for name in names
    ]
    return forms.ChoiceField(
        label="Pairing system", choices=choices, initial=initial, widget=forms.RadioSelect
    )


class SystemForm(SettingsForm):
    def current(self) -> dict[str, Any]:
        fitting = [name for name in SYSTEMS if name != "mcmahon" or self.event.preset.has_ranks]
        self.fields["system"] = system_field(fitting, self.event.system)
        return {"system": self.event.system}

    def settings(self) -> dict[str, Any]:
        if self.cleaned_data["system"] == self.event.system:
            return {}
        return {**self.cleaned_data, "system_options": {}, "is_accelerated": False, "scorer": ""}


class OptionsForm(SettingsForm):
    """The options of a system, which are the fields of its dataclass."""

    def current(self) -> dict[str, Any]:
        system: Any = system_named(self.event.system, **self.event.system_options)
        return asdict(system)

    def settings(self) -> dict[str, Any]:
        return {"system_options": self.event.system_options | self.cleaned_data}


class TiersForm(OptionsForm):
    repair_rematches = forms.BooleanField(
        label="Never allow a rematch that can be avoided",
        required=False,
        help_text="Without this, the 100th random try stands, even if it has a rematch.",
    )


class RoundRobinForm(OptionsForm):
    cycles = forms.TypedChoiceField(
        label="Everyone meets", choices=[(1, "Once"), (2, "Twice")], coerce=int
    )


def _percent(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=f"{label}, %", min_value=0, max_value=1000)


def _optional(label: str, help_text: str, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=least, max_value=100_000
    )


class KeizerForm(OptionsForm):
    repeat_gap = _optional("Rounds before a rematch", "Empty for never.", least=1)
    top_value = _optional("Value of first place", "Empty for the number of players.", least=1)
    step = forms.IntegerField(label="Step between places", min_value=0, max_value=1000)
    win_percent = _percent("Win, of the opponent's value")
    draw_percent = _percent("Draw")
    loss_percent = _percent("Loss")
    forfeit_win_percent = _percent("Forfeit win")
    bye_percent = _percent("Bye, of one's own value")
    half_bye_percent = _percent("Half-point bye")
    club_duty_percent = _percent("Full-point bye or club duty")
    absence_percent = _percent("Absence")
    absence_limit = _optional("Absences that score", "Empty for all.")
    own_value = forms.BooleanField(label="Count each player's own value", required=False)
    halve_absences = forms.BooleanField(label="Halve each further absence", required=False)
    frozen = forms.BooleanField(label="Value each round only once", required=False)


class DutchForm(SettingsForm):
    top_side = forms.ChoiceField(
        label="Number 1 starts with",
        choices=[(Side.FIRST.value, "White"), (Side.SECOND.value, "Black")],
        help_text="Drawn by lot when the event was created.",
    )
    is_accelerated = forms.BooleanField(label="Baku acceleration", required=False)

    def current(self) -> dict[str, Any]:
        return {name: getattr(self.event, name) for name in self.fields}

    def settings(self) -> dict[str, Any]:
        return self.cleaned_data

    def clean(self) -> None:
        if self.event.rounds_paired and self.has_changed():
            raise forms.ValidationError("These are fixed once round 1 is paired.")


OPTION_FORMS: dict[str, type[SettingsForm]] = {
    "tiers": TiersForm,
    "dutch": DutchForm,
    "keizer": KeizerForm,
    "mcmahon": McMahonForm,
    "round-robin": RoundRobinForm,
}


def _points(label: str, **kwargs: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=99, decimal_places=2, **kwargs)


class ScoringForm(SettingsForm):
    win = _points("Win")
    draw = _points("Draw")
    loss = _points("Loss")
    bye = _points("Bye", required=False, help_text="Empty for the same as a win.")
    stand_in_rating = _optional("Rating of the unrated", "For tie-breaks that use ratings.")
    bye_score = _optional("Points scored in a bye", "For the total of points scored.")
    margin_base = _optional("Margin of a level game", "Empty for the army limit, or 200.")
    bye_margin = _optional("Margin of a bye", "Empty for 1½ times that of a level game.")

    POINTS = ("win", "draw", "loss", "bye")

    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(event, data)
        if not event.preset.has_ratings:
            del self.fields["stand_in_rating"]
        if not event.preset.has_armies:
            del self.fields["bye_score"], self.fields["margin_base"], self.fields["bye_margin"]

        self.open_on(event.points)

    def open_on(self, points: Points) -> None:
        texts = {name: plain(getattr(points, name)) for name in self.POINTS}
        values = {name: Decimal(text) for name, text in texts.items() if text}
        self.initial = values | self.event.scoring_options

    def clean(self) -> None:
        win, draw, loss = (self.cleaned_data.get(name, Decimal(0)) for name in self.POINTS[:3])
        if not self.errors and not (win > loss and win >= draw >= loss):
            raise forms.ValidationError("A win must be worth more than a loss, and a draw between.")
        if self.event.system == "mcmahon" and set(self.POINTS) & set(self.changed_data):
            raise forms.ValidationError(
                "In McMahon pairing a win counts 1. Byes and absences are set under Pairing."
            )

    def settings(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        points: dict[str, Any] = {
            name: Fraction(given.pop(name)) if name in given else None for name in self.POINTS
        }
        return {
            "point_values": codec.to_json(replace(self.event.points, **points)),
            "scoring_options": given,
        }


class AddTiebreakForm(SettingsForm):
    code = forms.CharField(
        label="Or type a code", max_length=40, help_text="With any modifiers, such as SB/C1/P."
    )

    def clean_code(self) -> Criterion:
        event = self.event
        try:
            tiebreak = tiebreak_named(self.cleaned_data["code"])
        except PairingError as error:
            raise forms.ValidationError(str(error)) from error
        if obstacle := tiebreak.obstacle(current_state(event), ranking_settings(event)):
            raise forms.ValidationError(obstacle)
        if len(event.tiebreaks) >= limits.TIEBREAKS:
            raise forms.ValidationError(f"An event can have at most {limits.TIEBREAKS} tie-breaks.")
        # Only direct encounter can decide anything a second time (C.07, 4.3).
        if tiebreak.id in event.tiebreaks and not tiebreak.id.startswith("DE"):
            raise forms.ValidationError(f"{tiebreak.name} is already in the list.")
        return tiebreak

    def settings(self) -> dict[str, Any]:
        return {"tiebreaks": [*self.event.tiebreaks, self.cleaned_data["code"].id]}


class MoveTiebreakForm(SettingsForm):
    """The code is sent with its position, so that a stale page moves nothing by mistake."""

    position = forms.IntegerField(min_value=0)
    code = forms.CharField()
    move = forms.ChoiceField(choices=[("up", "Up"), ("down", "Down"), ("remove", "Remove")])

    def clean(self) -> None:
        position = self.cleaned_data.get("position", 0)
        if self.event.tiebreaks[position : position + 1] != [self.cleaned_data.get("code")]:
            raise forms.ValidationError("The list has changed meanwhile. Here it is now.")

    def settings(self) -> dict[str, Any]:
        position, move = self.cleaned_data["position"], self.cleaned_data["move"]
        codes = list(self.event.tiebreaks)
        code = codes.pop(position)
        if move != "remove":
            codes.insert(max(position - 1, 0) if move == "up" else position + 1, code)
        return {"tiebreaks": codes}
