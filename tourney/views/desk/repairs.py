"""A repair is shown first. Who is absent stands in the address, so looking stores nothing."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from pairing.errors import NoLegalRoundError, PairingError
from tourney.actions.hand_edits import open_round
from tourney.actions.repairs import repair_round
from tourney.forms.desk import AbsentForm
from tourney.models import Event
from tourney.queries.field import gone_but_seated, unseated
from tourney.queries.review import propose_repair
from tourney.text import counted
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import PAGE_SIZE, numbers_in, refusals_shown, to_desk


@for_organisers
def repair(request: OrganiserRequest, event: Event) -> HttpResponse:
    round_ = None
    with refusals_shown(request):
        round_ = event.current_round and open_round(event, event.current_round)
    if round_ is None:
        return to_desk(event)
    absent = numbers_in(request.GET.getlist("absent"))
    allow_rematches = "rematches" in request.GET
    form = AbsentForm(event, request.GET if "who" in request.GET else None)
    if form.is_valid():
        query = {"absent": [*absent, form.cleaned_data["who"].entry]}
        return redirect(reverse("desk:repair", args=[event.slug], query=query))
    if request.method == "POST":
        with refusals_shown(request):
            done = repair_round(
                round_,
                absent,
                seen=request.POST.get("seen", ""),
                allow_rematches=allow_rematches,
                drop_absent="drop" in request.POST,
                by=request.user,
            )
            told = counted(len(done.repair.reasons), "player")
            messages.success(request, f"{round_} is repaired. That is news for {told}.")
            return to_desk(event)
        return redirect(request.get_full_path())
    context: dict[str, Any] = {
        "round": round_,
        "form": form,
        "absent": [
            (player, [entry for entry in absent if entry != player.entry])
            for player in event.players.filter(entry__in=absent)
        ],
        "absent_entries": absent,
        "gone": gone_but_seated(round_)[:PAGE_SIZE],
        "late": [
            (player, [*absent, player.entry])
            for player in unseated(round_).exclude(entry__in=absent)[:PAGE_SIZE]
        ],
    }
    try:
        context["proposal"] = propose_repair(round_, absent, allow_rematches=allow_rematches)
    except PairingError as error:
        context |= {"obstacle": error, "may_relax": isinstance(error, NoLegalRoundError)}
    return TemplateResponse(request, "desk/repair.html", context)
