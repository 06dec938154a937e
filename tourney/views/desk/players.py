from copy import copy
from operator import attrgetter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tourney.actions import armies, players, rulings
from tourney.forms.desk import PenaltyForm
from tourney.forms.fields import changes_in
from tourney.forms.players import ByeForm, PlayerForm, QuickPlayerForm
from tourney.models import Event, Player
from tourney.queries.field import army_offenders
from tourney.queries.games import has_been_paired
from tourney.text import counted
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import (
    PAGE_SIZE,
    form_page,
    numbers_in,
    page_of,
    posted,
    refusals_on,
    refusals_shown,
    search_of,
    to_desk,
)
from tourney.views.live import live
from tourney.views.player import army_form


def _player(event: Event, entry: int) -> Player:
    return get_object_or_404(event.players, entry=entry)


def _list_page(event: Event) -> str:
    return reverse("desk:players", args=[event.slug])


def _own_page(player: Player) -> str:
    return reverse("desk:player", args=[player.event.slug, player.entry])


@require_safe
@for_organisers
@live(attrgetter("version"))
def index(request: OrganiserRequest, event: Event) -> TemplateResponse:
    search = search_of(request)
    found = event.players.entered().named(search).select_related("army")
    offenders = army_offenders(event)
    if "armies" in request.GET:
        found = found.filter(pk__in=offenders)
    context = {
        "page": page_of(
            request, found if event.preset.has_ratings else found.order_by("plain_name")
        ),
        "search": search,
        "active": event.players.active().count(),
        "offenders": offenders.count() if event.preset.has_armies else 0,
        "waitlist": event.players.waitlist().named(search)[:PAGE_SIZE],
        "form": QuickPlayerForm(event),
    }
    return TemplateResponse(request, "desk/players.html", context)


@for_organisers
def add(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = QuickPlayerForm(event, posted(request))
    if form.is_valid():
        with refusals_on(form):
            player = players.add_player(event, by=request.user, **form.cleaned_data)
            joins = f", and joins in round {player.first_round}" if player.first_round > 1 else ""
            messages.success(request, f"{player} is added{joins}.")
            if event.player_cap and event.players.active().count() > event.player_cap:
                messages.warning(request, f"The event is now over its cap of {event.player_cap}.")
            return redirect(_list_page(event))
    return form_page(
        request, form, title="Add a player", button="Add player", back=_list_page(event)
    )


@for_organisers
def edit(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    form = PlayerForm(event, posted(request), instance=copy(player))
    if form.is_valid():
        with refusals_on(form):
            players.change_player(player, changes_in(form), by=request.user)
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect(_list_page(event))
    context = {
        "subject": player,
        "form": form,
        "bye_form": ByeForm(event),
        "penalty_form": PenaltyForm(),
        "is_removable": not has_been_paired(player),
    }
    return TemplateResponse(request, "desk/player.html", context)


@require_POST
@for_organisers
def set_active(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    is_active = request.POST.get("active") == "yes"
    with refusals_shown(request):
        players.set_active(player, is_active, by=request.user)
        messages.success(request, f"{player} is {'active' if is_active else 'inactive'}.")
    return redirect(reverse("desk:players", args=[event.slug], query=request.GET))


@require_POST
@for_organisers
def reissue_link(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    with refusals_shown(request):
        players.reissue_link(player, by=request.user)
        messages.success(request, f"{player} has a new link, and the old one no longer works.")
    return redirect(_own_page(player))


@require_POST
@for_organisers
def remove(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    with refusals_shown(request):
        players.remove_player(player, by=request.user)
        messages.success(request, f"{player} is removed.")
    return redirect(_list_page(event))


@for_organisers
def army(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    form = army_form(request, event, player.revealed_army)
    if form.is_valid():
        with refusals_on(form):
            armies.submit_army(player, **form.cleaned_data, by=request.user)
            messages.success(request, f"The army of {player} is saved.")
            return redirect(_own_page(player))
    intro = ""
    if player.army and not player.revealed_army:
        intro = "Their army is secret until the start, even here. Saving one replaces it."
    title, back = f"Army of {player}", _own_page(player)
    return form_page(request, form, title=title, button="Save army", back=back, intro=intro)


@for_organisers
def book_bye(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    form = ByeForm(event, posted(request))
    if form.is_valid():
        with refusals_on(form):
            players.book_bye(player, **form.cleaned_data, by=request.user)
            messages.success(
                request, f"{player} sits out round {form.cleaned_data['round_number']}."
            )
            return redirect(_own_page(player))
    title = f"A bye for {player}"
    return form_page(request, form, title=title, button="Book bye", back=_own_page(player))


@require_POST
@for_organisers
def unbook_bye(request: OrganiserRequest, event: Event, entry: int, number: int) -> HttpResponse:
    player = _player(event, entry)
    with refusals_shown(request):
        players.book_bye(player, number, None, by=request.user)
    return redirect(_own_page(player))


@for_organisers
def penalise(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = _player(event, entry)
    form = PenaltyForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            rulings.penalise(player, **form.cleaned_data, by=request.user)
            messages.success(request, f"The penalty of {player} is logged.")
            return redirect(_own_page(player))
    title = f"A penalty for {player}"
    return form_page(request, form, title=title, button="Give penalty", back=_own_page(player))


@require_POST
@for_organisers
def lift_penalty(request: OrganiserRequest, event: Event, entry: int, pk: int) -> HttpResponse:
    player = _player(event, entry)
    with refusals_shown(request):
        rulings.lift_penalty(get_object_or_404(player.penalties, pk=pk), by=request.user)
    return redirect(_own_page(player))


@require_POST
@for_organisers
def remind(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        mailed = armies.remind_of_armies(event, by=request.user)
        messages.success(request, f"Reminded {counted(mailed, 'player')} by mail.")
    return redirect(_list_page(event))


@require_POST
@for_organisers
def drop(request: OrganiserRequest, event: Event) -> HttpResponse:
    with refusals_shown(request):
        players.drop_players(event, numbers_in(request.POST.getlist("entry")), by=request.user)
    return to_desk(event)
