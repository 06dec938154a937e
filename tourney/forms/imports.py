from pathlib import PurePath

from django import forms
from django.http import QueryDict

from pairing.errors import PairingError
from pairing.formats import trf
from tourney import limits
from tourney.actions.imports import Prepared, prepare
from tourney.forms.fields import LineField, TimeZoneField

ENCODINGS = [
    ("", "Unicode or Western European"),
    ("cp1250", "Central European (Windows-1250)"),
    ("cp1251", "Cyrillic (Windows-1251)"),
    ("cp1253", "Greek (Windows-1253)"),
    ("cp1254", "Turkish (Windows-1254)"),
    ("cp1257", "Baltic (Windows-1257)"),
]


def read_upload(data: bytes, file_name: str) -> Prepared:
    return prepare(trf.read(data), PurePath(file_name).stem)


class UploadForm(forms.Form):
    file = forms.FileField(label="TRF file", help_text="You will see it before anything is stored.")
    encoding = forms.ChoiceField(
        choices=ENCODINGS, required=False, help_text="Change this only if names look wrong."
    )

    def clean(self) -> None:
        if self.errors:
            return
        file = self.cleaned_data["file"]
        data = file.read(trf.MAX_BYTES + 1)
        try:
            if encoding := self.cleaned_data["encoding"]:
                data = data.decode(encoding).encode()
            read_upload(data, file.name or "")
        except UnicodeDecodeError:
            self.add_error("encoding", f"{file.name} is not written in that encoding.")
        except PairingError as error:
            self.add_error("file", f"{file.name}: {error}")
        self.cleaned_data["data"] = data


class ConfirmImportForm(forms.Form):
    name = LineField(max_length=limits.NAME_LENGTH)
    total_rounds = forms.IntegerField()
    time_zone = TimeZoneField(widget=forms.Select({"data-guess": "zone"}))

    def __init__(self, prepared: Prepared, data: QueryDict | None = None) -> None:
        initial = {"name": prepared.name, "total_rounds": prepared.total_rounds}
        super().__init__(data, initial=initial)
        self.fields["total_rounds"] = forms.IntegerField(
            label="Rounds in all",
            min_value=max(len(prepared.file.state.rounds), 1),
            max_value=limits.ROUNDS,
            help_text="The last round is paired by slightly different rules, so this matters.",
        )
