"""Importing an event in two steps: look at the file, then confirm."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from pairing.standings import Settings, build_by_id
from pairing.systems import SYSTEMS
from tourney.actions.event_files import open_event_file
from tourney.actions.imports import Prepared, import_event, read_files
from tourney.event_file import Contents
from tourney.forms.imports import ConfirmImportForm, UploadForm
from tourney.models import Event
from tourney.views import uploads
from tourney.views.access import OrganiserRequest
from tourney.views.common import posted, refusals_shown, to_desk

PREVIEW_ROWS = 20


@login_required
def upload(request: OrganiserRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        return redirect("import_preview", uploads.hold(request, "event", form.cleaned_data["held"]))
    return TemplateResponse(request, "site/import.html", {"form": form})


@login_required
def preview(request: OrganiserRequest, token: str) -> HttpResponse:
    held = uploads.held(request, "event", token)
    if held is None:
        messages.error(request, uploads.GONE)
        return redirect("import")
    found = read_files(*held)
    if isinstance(found, Contents):
        return _preview_event_file(request, token, found)
    return _preview_report(request, token, found)


def _preview_report(request: OrganiserRequest, token: str, prepared: Prepared) -> HttpResponse:
    form = ConfirmImportForm(prepared, posted(request))
    if form.is_valid() and uploads.release(request, "event", token):
        time_zone = form.cleaned_data.pop("time_zone")
        prepared = prepared._replace(**form.cleaned_data)
        return _imported(request, import_event(prepared, time_zone=time_zone, by=request.user))
    file = prepared.file
    go = file.system_options if file.system == "mcmahon" else None
    context = {
        "form": form,
        "warnings": prepared.warnings,
        "players": len(file.state.players),
        "rounds": len(file.state.rounds),
        "system": SYSTEMS[prepared.system].label,
        "rows": build_by_id(file.state, file.scorer, (), Settings(go=go)).rows[:PREVIEW_ROWS],
    }
    return TemplateResponse(request, "site/import_preview.html", context)


def _preview_event_file(request: OrganiserRequest, token: str, contents: Contents) -> HttpResponse:
    if request.method == "POST" and uploads.release(request, "event", token):
        with refusals_shown(request):
            return _imported(request, open_event_file(contents, by=request.user))
        return redirect("import")
    context = {
        "name": contents.settings["name"],
        "players": len(contents.sections["players"]),
        "rounds": sum(each["status"] == "published" for each in contents.sections["rounds"]),
    }
    return TemplateResponse(request, "site/import_preview.html", context)


def _imported(request: OrganiserRequest, event: Event) -> HttpResponse:
    messages.success(request, f"{event} is imported.")
    return to_desk(event)
