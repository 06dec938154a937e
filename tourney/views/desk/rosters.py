"""Getting players in: from a spreadsheet, or from a member list."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from pairing.errors import PairingError
from tourney import rosters
from tourney.actions.rosters import enter_member, import_roster, keep_member_list
from tourney.forms.imports import ENCODINGS, ColumnsForm, MemberListForm, RosterForm
from tourney.models import Event
from tourney.queries.rosters import matches_for, members_of
from tourney.text import counted
from tourney.views import uploads
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import (
    PAGE_SIZE,
    number_in,
    page_of,
    posted,
    refusals_on,
    refusals_shown,
    search_of,
)


@for_organisers
def upload(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        token = uploads.hold(request, "roster", form.cleaned_data["data"])
        return redirect("desk:roster_preview", event.slug, token)
    return TemplateResponse(request, "desk/roster.html", {"form": form})


@for_organisers
def preview(request: OrganiserRequest, event: Event, token: str) -> HttpResponse:
    """The choice of columns stands in the address, so what is confirmed is what was shown."""
    data = uploads.held(request, "roster", token)
    if data is None:
        messages.error(request, uploads.GONE)
        return redirect("desk:roster", event.slug)
    encoding = request.GET.get("encoding", "")
    context: dict[str, Any] = {}
    try:
        sheet = rosters.read_sheet(data, encoding if encoding in dict(ENCODINGS[1:]) else None)
        chosen = request.GET if "encoding" in request.GET else None
        form = context["form"] = ColumnsForm(event, sheet, chosen)
        rows = [] if form.errors else rosters.entries(sheet, form.mapping())
    except PairingError as error:
        return TemplateResponse(request, "desk/roster_preview.html", context | {"obstacle": error})
    if request.method == "POST" and not form.errors:
        with refusals_shown(request):
            added = import_roster(event, rows, send_links="mail" in request.POST, by=request.user)
            uploads.release(request, "roster", token)
            messages.success(request, f"Added {counted(added, 'player')}.")
            return redirect("desk:players", event.slug)
    matches = sorted(matches_for(event, rows), key=lambda each: not each.row.errors)
    context |= {
        "page": page_of(request, matches),
        "counts": dict(Counter(m.verdict for m in matches)),
    }
    return TemplateResponse(request, "desk/roster_preview.html", context)


@for_organisers
def members(request: OrganiserRequest, event: Event) -> HttpResponse:
    """With `?player=`, a member fills that player in; without it, becomes a new one."""
    if not event.preset.has_ranks:
        raise Http404
    subject = event.players.filter(entry=number_in(request, "player") or 0).first()
    member_list = members_of(event)
    if member_list and (number := request.POST.get("member")):
        for member in member_list.find(number)[:1]:
            with refusals_shown(request):
                enter_member(event, member, subject, by=request.user)
                messages.success(
                    request, f"{member.name} is {'filled in' if subject else 'added'}."
                )
        return redirect("desk:players", event.slug) if subject else redirect(request.path)
    form = MemberListForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            keep_member_list(event, form.cleaned_data["file"], by=request.user)
            return redirect(request.get_full_path())
    search = search_of(request) or (subject.member_id or subject.name if subject else "")
    context = {
        "form": form,
        "subject": subject,
        "search": search,
        "member_list": member_list,
        "found": member_list.find(search)[:PAGE_SIZE] if member_list and search else [],
    }
    return TemplateResponse(request, "desk/members.html", context)
