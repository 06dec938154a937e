from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from pairing.errors import PairingError
from pairing.formats import aga_members
from tourney import event_file, limits, rosters
from tourney.actions.imports import ROUND_FILE, Prepared, faults_in, read_files
from tourney.forms.fields import LineField, TimeZoneField
from tourney.models import Event
from tourney.queries.rosters import fields_of

ENCODINGS = [
    ("", "Unicode or Western European"),
    ("cp1250", "Central European (Windows-1250)"),
    ("cp1251", "Cyrillic (Windows-1251)"),
    ("cp1253", "Greek (Windows-1253)"),
    ("cp1254", "Turkish (Windows-1254)"),
    ("cp1257", "Baltic (Windows-1257)"),
]
_WHY_ROUNDS = "The last round is paired by slightly different rules, so this matters."


def _encoding_field() -> forms.ChoiceField:
    help_text = "Change this only if names look wrong."
    return forms.ChoiceField(choices=ENCODINGS, required=False, help_text=help_text)


def _content(files: list[UploadedFile[bytes]], most: int) -> dict[str, bytes]:
    if sum(file.size or 0 for file in files) > most:
        raise forms.ValidationError(f"That is more than the limit of {most // 10**6} MB.")
    return {file.name or "": file.read() for file in files}


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> dict[str, bytes]:
        clean_one = super().clean
        return _content([clean_one(file) for file in data or [None]], event_file.MAX_BYTES)


class UploadForm(forms.Form):
    file = FilesField(
        label="File",
        allow_empty_file=True,  # A round that is yet to be paired may have one.
        help_text="TRF, OpenGotha XML, a Tourney event file, or register.tde with its round files.",
    )
    encoding = _encoding_field()

    def clean(self) -> None:
        if self.errors:
            return
        files: dict[str, bytes] = self.cleaned_data["file"]
        mains = [name for name in files if not ROUND_FILE.fullmatch(name)]
        if len(mains) != 1:
            raise forms.ValidationError("Choose one file, or a register with its round files.")
        (name,) = mains
        try:
            encoding = self.cleaned_data["encoding"]
            if encoding and not event_file.is_event_file(files[name]):
                files = {each: data.decode(encoding).encode() for each, data in files.items()}
            read_files(name, files)
        except UnicodeDecodeError:
            self.add_error("encoding", f"{name} is not written in that encoding.")
        except PairingError as error:
            self.add_error("file", forms.ValidationError(faults_in(name, error)))
        self.cleaned_data["held"] = name, files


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
            help_text=_WHY_ROUNDS if prepared.system == "dutch" else "",
        )


class RosterForm(forms.Form):
    file = forms.FileField(label="A CSV or xlsx file", required=False)
    pasted = forms.CharField(
        label="Or rows pasted from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Choose a file or paste rows, but not both.")
        # With its byte order mark, pasted text leaves no doubt about its encoding.
        data = file.read(rosters.MAX_BYTES + 1) if file else pasted.encode("utf-8-sig")
        try:
            rosters.read_sheet(data)
        except PairingError as error:
            self.add_error("file" if file else "pasted", str(error))
        self.cleaned_data["data"] = data


class ColumnsForm(forms.Form):
    """What each column of a roster holds."""

    encoding = _encoding_field()

    def __init__(self, event: Event, sheet: rosters.Sheet, data: QueryDict | None = None) -> None:
        super().__init__(data)
        wanted = fields_of(event)
        self.guess = {field: sheet.mapping[field] for field in wanted if field in sheet.mapping}
        guessed = {column: field for field, column in self.guess.items()}
        choices = [("", "Leave out"), *((field.value, field.label) for field in wanted)]
        for column, heading in enumerate(sheet.headings):
            example = next((row.cell(column) for row in sheet.rows if row.cell(column)), "")
            self.fields[f"column-{column}"] = forms.ChoiceField(
                label=heading or f"Column {column + 1}",
                choices=choices,
                initial=guessed.get(column, ""),
                required=False,
                help_text=example[:40],
            )
        self.order_fields([name for name in self.fields if name != "encoding"])

    def clean(self) -> None:
        chosen = [
            value for name, value in self.cleaned_data.items() if value and name != "encoding"
        ]
        if repeated := [each for each in chosen if chosen.count(each) > 1]:
            label = rosters.Field(repeated[0]).label
            raise forms.ValidationError(f"Two columns are both marked as “{label}”.")

    def mapping(self) -> dict[rosters.Field, int]:
        if not self.is_bound:
            return dict(self.guess)
        return {
            rosters.Field(value): int(name.removeprefix("column-"))
            for name, value in self.cleaned_data.items()
            if value and name != "encoding"
        }


class MemberListForm(forms.Form):
    file = forms.FileField(label="AGA member list", help_text="The tab-separated TD list.")

    def clean_file(self) -> bytes:
        data: bytes = self.cleaned_data["file"].read(aga_members.MAX_BYTES + 1)
        try:
            aga_members.read(data)
        except PairingError as error:
            raise forms.ValidationError(str(error)) from error
        return data
