"""Getting an event out: reports, the event file, and snapshots."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from pairing.errors import PairingError
from tourney.actions.event_files import export_event, restore_snapshot
from tourney.actions.report_details import change_report_details
from tourney.forms.report_details import ReportDetailsForm
from tourney.models import Event
from tourney.queries.files import EXPORTS, event_file_of, not_in_any_report
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import download, form_page, page_of, posted, refusals_shown, to_desk


@require_safe
@for_organisers
def index(request: OrganiserRequest, event: Event) -> HttpResponse:
    context = {
        "exports": {kind: EXPORTS[kind] for kind in event.preset.exports},
        "page": page_of(request, event.snapshots.defer("data"), size=20),
    }
    return TemplateResponse(request, "desk/files.html", context)


@require_safe
@for_organisers
def export(request: OrganiserRequest, event: Event, kind: str) -> HttpResponse:
    """What a format cannot hold is named before the file is given."""
    if kind not in event.preset.exports:
        raise Http404
    chosen = EXPORTS[kind]
    try:
        written = chosen.write(event_file_of(event))
    except PairingError as error:
        messages.error(request, f"The event cannot be written in that format. {error}")
        return redirect("desk:files", event.slug)
    warnings = [*written.warnings, *not_in_any_report(event)]
    if warnings and "anyway" not in request.GET:
        return TemplateResponse(
            request, "desk/export.html", {"export": chosen, "warnings": warnings}
        )
    name = chosen.file_name.format(slug=event.slug)
    return download(written.data, name, "application/octet-stream")


@for_organisers
def report_details(request: OrganiserRequest, event: Event) -> HttpResponse:
    form, back = ReportDetailsForm(event, posted(request)), reverse("desk:files", args=[event.slug])
    if form.is_valid():
        change_report_details(event, form.changes(), by=request.user)
        messages.success(request, "The details are saved.")
        return redirect(back)
    intro = "They go at the head of each report."
    return form_page(request, form, title="Report details", button="Save", back=back, intro=intro)


@require_safe
@for_organisers
def whole_event(request: OrganiserRequest, event: Event) -> HttpResponse:
    return download(export_event(event), f"{event.slug}.tourney.json", "application/json")


@for_organisers
def restore(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    snapshot = get_object_or_404(event.snapshots, pk=pk)
    if request.method != "POST":
        return TemplateResponse(request, "desk/restore.html", {"snapshot": snapshot})
    with refusals_shown(request):
        restore_snapshot(snapshot, by=request.user)
        messages.success(request, f"The event is back at “{snapshot}”.")
    return to_desk(event)
