from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from tourney.actions.results import record_result
from tourney.forms.results import ResultForm
from tourney.models import Event, Game
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import form_page, posted, refusals_on, refusals_shown


def _game(event: Event, pk: int) -> Game:
    games = Game.objects.select_related("round", "first", "second")
    game = get_object_or_404(games, round__event=event, pk=pk)
    game.round.event = event
    return game


def _round_page(game: Game) -> str:
    event = game.round.event
    if game.round == event.current_round:
        return reverse("desk:home", args=[event.slug])
    return reverse("desk:round", args=[event.slug, game.round.number])


@require_POST
@for_organisers
def quick(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    """One press in the list of games. With htmx, only that game's row is sent back."""
    game = _game(event, pk)
    choices = {str(index): each for index, each in enumerate(event.preset.quick_results)}
    choice = choices.get(request.POST.get("choice", ""))
    if choice is None:
        raise Http404
    is_repeat = choice.scores is None and choice.result == game.result
    with refusals_shown(request):
        scores = game.scores if is_repeat else choice.scores
        seen = request.POST.get("seen", "")
        game = record_result(game, choice.result, scores, seen=seen, by=request.user)
        if request.htmx:
            row = TemplateResponse(request, "desk/game.html", {"game": game})
            return trigger_client_event(row, "changed")
    return HttpResponseClientRefresh() if request.htmx else redirect(_round_page(game))


@for_organisers
def edit(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    game = _game(event, pk)
    form = ResultForm(game, posted(request))
    if form.is_valid():
        given = {name: form.cleaned_data[name] for name in ("scores", "drawn_games", "seen")}
        with refusals_on(form):
            record_result(game, form.cleaned_data["result"], **given, by=request.user)
            messages.success(request, f"The result of {event.preset.place} {game.table} is saved.")
            return redirect(_round_page(game))
        # The conflict has been shown now, so sending the form again may replace the result.
        form.data = {**request.POST.dict(), "seen": game.result_version}
    title = f"{game.round}, {event.preset.place} {game.table}"
    intro = ""
    if game.round != event.current_round:
        intro = (
            "The standings follow a correction. Rounds that are already paired stay as they are."
        )
    back = _round_page(game)
    return form_page(request, form, title=title, button="Save result", back=back, intro=intro)
