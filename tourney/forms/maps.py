import re

from django import forms
from django.http import QueryDict

from tourney import limits
from tourney.forms.fields import LineField, ParagraphsField
from tourney.models import Map

_WITH_TABLES = re.compile(r"(?P<name>.+) [x×] ?(?P<tables>[1-9][0-9]{0,3})", re.IGNORECASE)


class AddMapsForm(forms.Form):
    names = ParagraphsField(
        label="Map names",
        max_length=limits.TABLES * 40,
        widget=forms.Textarea({"rows": 5}),
        help_text="One on each line. End a line with “x3” to give that map three tables.",
    )
    tables = forms.IntegerField(
        label="Tables for each map", initial=1, min_value=1, max_value=limits.TABLES
    )

    def clean_names(self) -> list[tuple[str, int | None]]:
        maps = []
        for number, line in enumerate(self.cleaned_data["names"].splitlines(), 1):
            found = _WITH_TABLES.fullmatch(line)
            name, tables = (found["name"], int(found["tables"])) if found else (line, None)
            if len(name) > limits.NAME_LENGTH:
                raise forms.ValidationError(
                    f"Line {number} is longer than {limits.NAME_LENGTH} characters. Put one name "
                    "on each line."
                )
            if name:
                maps.append((name, tables))
        return maps

    def maps(self) -> list[tuple[str, int]]:
        usual = self.cleaned_data["tables"]
        return [(name, tables or usual) for name, tables in self.cleaned_data["names"]]


class MapForm(forms.Form):
    name = LineField(max_length=limits.NAME_LENGTH)
    table_count = forms.IntegerField(label="Tables", min_value=1, max_value=limits.TABLES)
    is_active = forms.BooleanField(
        label="Active", required=False, help_text="An inactive map is left out of later rounds."
    )

    def __init__(self, map_: Map, data: QueryDict | None = None) -> None:
        tables = list(map_.tables.all())
        initial = {
            "name": map_.name,
            "table_count": len(tables),
            "is_active": map_.is_active,
            "streaming": [table.number for table in tables if table.is_streaming],
            "out_of_use": [table.number for table in tables if not table.is_active],
        }
        super().__init__(data, initial=initial)
        self.fields["streaming"] = forms.TypedMultipleChoiceField(
            choices=[(table.number, f"{table} is a streaming table") for table in tables],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="Streaming tables go to the highest games that the maps allow.",
        )
        if len(tables) > 1 or initial["out_of_use"]:
            self.fields["out_of_use"] = forms.TypedMultipleChoiceField(
                choices=[(table.number, f"{table} is out of use") for table in tables],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
