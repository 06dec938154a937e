"""Signing up, and the page that a private link opens."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from tourney.actions import players
from tourney.forms.players import ArmyForm, LostLinkForm, SignUpForm
from tourney.models import Army, Event, Player
from tourney.queries.games import seats_of
from tourney.queries.readiness import sign_up_obstacle
from tourney.views.access import Request, for_anyone, for_player
from tourney.views.common import form_page, posted, refusals_on, refusals_shown
from tourney.views.live import live

COOKIE = "player"
REMEMBERED_FOR = timedelta(days=365)


def remembered_player(request: Request, event: Event) -> Player | None:
    token = request.COOKIES.get(COOKIE)
    return event.players.filter(token=token).first() if token and token.isprintable() else None


@for_anyone
def sign_up(request: Request, event: Event) -> HttpResponse:
    form = SignUpForm(event, posted(request))
    if form.is_valid():
        with refusals_on(form):
            player = players.sign_up(event, **form.cleaned_data)
            messages.success(request, "You are signed up. This is your own page.")
            return redirect(player.private_path)
    intro = "" if form.is_bound else sign_up_obstacle(event)
    back = event.get_absolute_url()
    return form_page(request, form, title="Sign-up", button="Sign up", back=back, intro=intro)


@for_anyone
def lost_link(request: Request, event: Event) -> HttpResponse:
    form = LostLinkForm(posted(request))
    if form.is_valid() and settings.MAILERS:
        players.mail_lost_links(event, form.cleaned_data["email"])
        messages.success(request, "If that address is signed up, its link is on the way.")
        return redirect(event)
    context = {"form": form, "sends_mail": bool(settings.MAILERS)}
    return TemplateResponse(request, "player/lost_link.html", context)


@require_safe
@for_player
@live(lambda player: player.event.round_version + player.stamp)
def home(request: Request, player: Player) -> TemplateResponse:
    seats = seats_of(player)
    context = {"seats": seats, "seat": seats[-1] if seats else None}
    response = TemplateResponse(request, "player/home.html", context)
    response.set_cookie(
        COOKIE,
        player.token,
        max_age=REMEMBERED_FOR,
        path=player.event.get_absolute_url(),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@for_player
def army(request: Request, player: Player) -> HttpResponse:
    if request.method != "POST" and not player.may_submit_army:
        messages.error(request, "Armies cannot be changed now. Ask the organiser.")
        return redirect(player.private_path)
    form = army_form(request, player.event, player.army)
    if form.is_valid():
        with refusals_on(form):
            players.submit_army(player, **form.cleaned_data, by=player)
            messages.success(request, "Your army is saved.")
            return redirect(player.private_path)
    intro = "Nobody else sees it before the event starts, and you can change it until then."
    return form_page(
        request,
        form,
        title="Your army",
        button="Submit Army",
        back=player.private_path,
        intro="" if player.event.has_started else intro,
    )


def army_form(request: Request, event: Event, shown: Army | None) -> ArmyForm:
    initial = {"units": shown.units, "points": shown.points} if shown else {}
    return ArmyForm(event, posted(request), initial=initial)


@for_player
def withdraw(request: Request, player: Player) -> HttpResponse:
    if request.method != "POST":
        return TemplateResponse(request, "player/withdraw.html")
    with refusals_shown(request):
        players.set_active(player, False, by=player)
    return redirect(player.private_path)
