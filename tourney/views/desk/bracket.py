from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from tourney import limits
from tourney.actions import bracket
from tourney.forms.desk import CutForm
from tourney.models import Event, Player
from tourney.queries.bracket import cut_line, seeds_of
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import posted, refusals_on, refusals_shown, to_desk

USUAL_CUT = 8


@for_organisers
def cut(request: OrganiserRequest, event: Event) -> HttpResponse:
    made = event.cut
    everyone = min(event.players.active().count(), limits.QUALIFIERS)
    initial = {"top": min(USUAL_CUT, everyone) if event.rounds_paired else everyone}
    if made:
        initial = {name: getattr(made, name) for name in CutForm.base_fields}
    form = CutForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            bracket.make_cut(event, **form.cleaned_data, by=request.user)
            return redirect(request.path)
    seeds = seeds_of(made)[: limits.QUALIFIERS] if made else []
    players = {player.entry: player for player in event.players.filter(entry__in=seeds)}
    absent = [Player.CutAnswer.REPLACED, Player.CutAnswer.LEFT_OUT]
    context = {
        "form": form,
        "seeds": [players[seed] for seed in seeds],
        "absent": event.players.filter(cut_answer__in=absent),
        "line": cut_line(event, seeds),
    }
    return TemplateResponse(request, "desk/cut.html", context)


@require_POST
@for_organisers
def remove(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        bracket.remove_cut(event, by=request.user)
    return to_desk(event)


@require_POST
@for_organisers
def answer(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = get_object_or_404(event.players, entry=entry)
    if (given := request.POST.get("answer")) not in Player.CutAnswer.values:
        raise Http404
    with refusals_shown(request):
        bracket.answer_cut(player, Player.CutAnswer(given), by=request.user)
    return redirect("desk:cut", event.slug)


@require_POST
@for_organisers
def start(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        bracket.start_games(event, request.POST.getlist("match") or None, by=request.user)
    return to_desk(event)
