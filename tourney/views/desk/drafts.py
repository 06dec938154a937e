"""Drafts, and edits by hand to a draft or to the current round."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tourney.actions import hand_edits, rounds
from tourney.actions.moves import move_game
from tourney.actions.planning import is_stale
from tourney.forms.desk import MoveForm, TwoPlayersForm
from tourney.models import Event, Game, Round
from tourney.queries.review import remarks_on
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import PAGE_SIZE, form_page, posted, refusals_on, refusals_shown, to_desk
from tourney.views.public import round_context


def _page_of(round_: Round) -> str:
    return reverse("desk:draft" if round_.is_draft else "desk:home", args=[round_.event.slug])


@require_safe
@for_organisers
def show(request: OrganiserRequest, event: Event) -> HttpResponse:
    draft = event.draft
    if draft is None:
        return to_desk(event)
    remarks = remarks_on(draft)
    context = {
        "remarks": remarks[:PAGE_SIZE],
        "counts": Counter(remark.finding.kind.label for remark in remarks).most_common(),
        "is_stale": is_stale(draft.input, event),
        "form": TwoPlayersForm(event),
    }
    return TemplateResponse(request, "desk/draft.html", context | round_context(request, draft))


@require_POST
@for_organisers
def decide(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    draft = Round(event=event, pk=pk, number=event.next_round)
    with refusals_shown(request):
        if "publish" in request.POST:
            rounds.publish_round(draft, by=request.user)
        elif "discard" in request.POST:
            rounds.discard_draft(draft, by=request.user)
        else:
            rounds.pair_the_rest(draft, by=request.user)
    return redirect("desk:draft", event.slug)


@for_organisers
def edit(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, pk=pk)
    form = TwoPlayersForm(event, posted(request))
    if form.is_valid():
        action = hand_edits.pair_by_hand if "pin" in request.POST else hand_edits.swap_players
        with refusals_on(form):
            for warning in action(round_, **form.cleaned_data, by=request.user):
                messages.warning(request, warning)
            messages.success(request, "The games are changed.")
            return redirect(_page_of(round_))
    context = {"round": round_, "form": form, "back": _page_of(round_)}
    return TemplateResponse(request, "desk/edit_pairings.html", context)


@for_organisers
def move(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    game = get_object_or_404(Game, round__event=event, pk=pk)
    form = MoveForm(event, posted(request))
    if form.is_valid():
        with refusals_on(form):
            number, retire = form.cleaned_data["table"], form.cleaned_data.get("retire", False)
            move_game(game, number, retire=retire, by=request.user)
            messages.success(request, f"The game is now at {event.preset.place} {number}.")
            return redirect(_page_of(game.round))
    return form_page(
        request,
        form,
        title=f"Move {game.first} against {game.second}",
        intro="If a game is there already, the two change places.",
        button="Move game",
        back=_page_of(game.round),
    )


@require_POST
@for_organisers
def pin(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    game = get_object_or_404(Game, round__event=event, pk=pk)
    with refusals_shown(request):
        hand_edits.set_pinned(game, request.POST.get("pinned") == "yes", by=request.user)
    return redirect(reverse("desk:draft", args=[event.slug], query=request.GET))
