"""Importing an event in two steps: look at the file, then confirm."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from pairing.standings import build_by_id
from pairing.systems import SYSTEMS
from tourney.actions.imports import import_event
from tourney.forms.imports import ConfirmImportForm, UploadForm, read_upload
from tourney.models.chance import new_token
from tourney.views.access import OrganiserRequest
from tourney.views.common import posted

UPLOAD_SECONDS = 60 * 60
PREVIEW_ROWS = 20


@login_required
def upload(request: OrganiserRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        token = new_token()
        held = form.cleaned_data["data"], form.cleaned_data["file"].name
        cache.set(_key(request, token), held, UPLOAD_SECONDS)
        return redirect("import_preview", token)
    return TemplateResponse(request, "site/import.html", {"form": form})


@login_required
def preview(request: OrganiserRequest, token: str) -> HttpResponse:
    held = cache.get(_key(request, token))
    if held is None:
        messages.error(request, "That file was imported already, or has waited over an hour.")
        return redirect("import")
    prepared = read_upload(*held)
    form = ConfirmImportForm(prepared, posted(request))
    # Only the request that takes the file out imports it, so a second press makes no twin.
    if form.is_valid() and cache.delete(_key(request, token)):
        time_zone = form.cleaned_data.pop("time_zone")
        prepared = prepared._replace(**form.cleaned_data)
        event = import_event(prepared, time_zone=time_zone, by=request.user)
        messages.success(request, f"{event} is imported.")
        return redirect("desk:home", event.slug)
    context = {
        "form": form,
        "prepared": prepared,
        "state": prepared.file.state,
        "system": SYSTEMS[prepared.system].label,
        "rows": build_by_id(prepared.file.state).rows[:PREVIEW_ROWS],
    }
    return TemplateResponse(request, "site/import_preview.html", context)


def _key(request: OrganiserRequest, token: str) -> str:
    return f"upload:{request.user.pk}:{token[:32]}"
