"""What the desk can look up: the outbox, the log, and the arbiter's papers."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST, require_safe

from tourney.actions.outbox import resend
from tourney.actions.undo import undo
from tourney.models import Event
from tourney.queries.crosstable import arbiters_checklist
from tourney.queries.letters import letter_for
from tourney.queries.log import readable
from tourney.queries.mail import mail_health, outbox, outbox_version
from tourney.text import counted
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import page_of, refusals_shown, search_of
from tourney.views.live import live


@require_safe
@for_organisers
@live(outbox_version)
def mails(request: OrganiserRequest, event: Event) -> TemplateResponse:
    search = search_of(request)
    found = outbox(event)
    if search:
        found = found.filter(player__in=event.players.named(search))
    if "trouble" in request.GET:
        found = found.in_trouble()
    context = {"page": page_of(request, found), "search": search, "mail": mail_health(event)}
    return TemplateResponse(request, "desk/outbox.html", context)


@require_safe
@for_organisers
def mail(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    found = get_object_or_404(outbox(event), pk=pk)
    return TemplateResponse(request, "desk/mail.html", {"sent": found, "letter": letter_for(found)})


@require_POST
@for_organisers
def resend_mail(request: OrganiserRequest, event: Event, pk: int | None = None) -> HttpResponse:
    """One mail, or all that are in trouble."""
    wanted = event.mails.filter(pk=pk) if pk else event.mails.in_trouble()
    with refusals_shown(request):
        messages.success(
            request, f"Queued {counted(resend(event, wanted, by=request.user), 'mail')}."
        )
    return redirect("desk:outbox", event.slug)


@require_safe
@for_organisers
@live(lambda event: event.version)
def log(request: OrganiserRequest, event: Event) -> TemplateResponse:
    page = page_of(request, event.log.all())
    return TemplateResponse(
        request, "desk/log.html", {"page": page, "lines": readable(event, page)}
    )


@require_POST
@for_organisers
def undo_entry(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    with refusals_shown(request):
        undo(get_object_or_404(event.log, pk=pk), by=request.user)
        messages.success(request, "That is undone.")
    return redirect("desk:log", event.slug)


@require_safe
@for_organisers
@live(lambda event: event.version)
def checklist(request: OrganiserRequest, event: Event) -> TemplateResponse:
    page = page_of(request, arbiters_checklist(event), size=100)
    return TemplateResponse(request, "desk/checklist.html", {"page": page})
