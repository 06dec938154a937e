"""What rating offices ask about an event, beyond its games."""

from typing import Any

from django import forms
from django.http import QueryDict

from tourney import limits
from tourney.forms.fields import LineField
from tourney.models import Event


def _line(label: str, help_text: str = "") -> LineField:
    return LineField(
        label=label, help_text=help_text, required=False, max_length=limits.REASON_LENGTH
    )


class ReportDetailsForm(forms.Form):
    city = _line("Place")
    federation = _line("Federation or country", "As the rating office writes it: NED, or NL.")
    time_control = _line("Time control")
    arbiter = _line("Chief arbiter")
    rules = _line("Rules", "Such as AGA, Japanese or Chinese. Komi is set under Pairing.")

    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=event.report_details)
        del self.fields["arbiter" if event.preset.has_ranks else "rules"]

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
