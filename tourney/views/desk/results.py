"""What a judge does at a table: its result, and its time."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from tourney.actions import clock, hand_edits, results
from tourney.forms.desk import ExtensionForm, MoveForm
from tourney.forms.results import ResultForm, SlipForm
from tourney.models import Event, Game, Verdict
from tourney.queries.games import is_correction
from tourney.queries.readiness import missing_results
from tourney.queries.review import effect_of
from tourney.views.access import OrganiserRequest, for_organisers, for_staff
from tourney.views.common import posted, refusals_on, refusals_shown, show_errors, to_desk
from tourney.wording import verdict_phrase


def _game(event: Event, pk: int) -> Game:
    games = Game.objects.published().with_players().select_related("round")
    game = get_object_or_404(games, round__event=event, pk=pk)
    game.round.event = event
    return game


def _round_page(game: Game) -> str:
    event = game.round.event
    if game.round == event.current_round or game.round.is_bracket:
        return reverse("desk:home", args=[event.slug])
    return reverse("desk:round", args=[event.slug, game.round.number])


@require_POST
@for_staff
def quick(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    """One press in the list of games. With htmx, only that game's row is sent back."""
    choices = {str(index): each for index, each in enumerate(event.preset.quick_results)}
    choice = choices.get(request.POST.get("choice", ""))
    if choice is None:
        raise Http404
    game = Game.objects.filter(round__event=event, pk=pk).first()
    if game is None:
        messages.error(request, "That game has just been changed by a repair or an edit.")
        return HttpResponseClientRefresh() if request.htmx else to_desk(event)
    verdict = Verdict(choice.result, choice.scores)
    if choice.scores in (None, game.scores) and choice.result == game.result:  # A repeat.
        verdict = game.verdict._replace(is_provisional=False)
    with refusals_shown(request):
        seen = request.POST.get("seen", "")
        game = results.record_result(game, verdict, seen=seen, by=request.user)
        if request.htmx:
            row = TemplateResponse(request, "desk/game.html", {"game": game})
            return trigger_client_event(row, "changed")
    return HttpResponseClientRefresh() if request.htmx else redirect(_round_page(game))


@for_staff
def edit(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    game = _game(event, pk)
    form = ResultForm(game, posted(request))
    context = {
        "game": game,
        "form": form,
        "back": _round_page(game),
        "extension_form": ExtensionForm(initial={"minutes": game.extra_minutes}),
        "move_form": MoveForm(event),
    }
    if form.is_valid():
        corrects = is_correction(game) and form.verdict() != game.verdict
        if (corrects or form.winner_scored_less()) and not form.is_confirmed():
            context["is_queried"] = True
            context["effect"] = effect_of(event, game, form.verdict()) if corrects else None
        else:
            seen, reason = form.cleaned_data["seen"], form.cleaned_data.get("reason", "")
            with refusals_on(form):
                results.record_result(
                    game, form.verdict(), seen=seen, reason=reason, by=request.user
                )
                messages.success(
                    request, f"The result of {event.preset.place} {game.table} is saved."
                )
                return redirect(_round_page(game))
            # Any conflict has been shown now, so sending the form again may replace the result.
            form.resend_with(seen=game.version)
    return TemplateResponse(request, "desk/result.html", context)


@for_staff
def slips(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = SlipForm(event, posted(request))
    if form.is_valid():
        game, verdict = form.cleaned_data["slip"]
        # A slip is written for an open game, unless the conflict has been shown once.
        open_game = Game(first=game.first, second=game.second)
        is_warned = form.cleaned_data["seen"] == game.version or game.is_provisional
        with refusals_on(form):
            seen = game.version if is_warned else open_game.version
            results.record_result(game, verdict, seen=seen, by=request.user)
            place = f"{event.preset.place.capitalize()} {game.table}"
            phrase = verdict_phrase(verdict, *game.players)
            messages.success(request, f"{place}, {game.first} against {game.second}: {phrase}.")
            return redirect(request.path)
        form.resend_with(seen=game.version)
    context = {"form": form, "missing": missing_results(event)}
    return TemplateResponse(request, "desk/slips.html", context)


@require_POST
@for_staff
def accept(request: OrganiserRequest, event: Event, pk: int, report: int) -> HttpResponse:
    game = _game(event, pk)
    if said := game.reports.filter(pk=report).first():
        with refusals_shown(request):
            results.record_result(game, said.verdict, seen=game.version, by=request.user)
    elif game.is_pending:
        messages.error(request, "That report has just been changed. Here it is now.")
    return to_desk(event)


@require_POST
@for_staff
def extend(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    game, form = _game(event, pk), ExtensionForm(request.POST)
    if form.is_valid():
        with refusals_shown(request):
            clock.extend_table(game, form.cleaned_data["minutes"], by=request.user)
    show_errors(request, form)
    return to_desk(event)


@require_POST
@for_staff
def swap_sides(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    game = _game(event, pk)
    with refusals_shown(request):
        if request.POST.get("seen") == game.version:  # A second press must not swap them back.
            hand_edits.swap_sides(game, by=request.user)
    return redirect("desk:result", event.slug, pk)


@require_POST
@for_organisers
def assume_draws(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    with refusals_shown(request):
        results.assume_draws(get_object_or_404(event.rounds, pk=pk), by=request.user)
    return to_desk(event)
