"""Signing up, and the page that a private link opens."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from tourney import limits
from tourney.actions import armies, players, results
from tourney.actions.bracket import answer_cut
from tourney.actions.writing import RefusedError
from tourney.forms.players import ArmyForm, CodeForm, LostLinkForm, SignUpForm
from tourney.forms.results import ReportForm
from tourney.models import Army, Event, Game, Player, Verdict
from tourney.permissions import ORGANISERS, role_of
from tourney.queries.bracket import seeds_of
from tourney.queries.field import waitlist_place
from tourney.queries.games import seats_of
from tourney.queries.pulse import is_crowded
from tourney.queries.readiness import sign_up_obstacle
from tourney.views.access import Request, for_anyone, for_player
from tourney.views.common import form_page, posted, refusals_on, refusals_shown
from tourney.views.crowd import PLAYER_COOKIE, game_first
from tourney.views.live import live
from tourney.views.throttle import Throttle

REMEMBERED_FOR = timedelta(days=365)


def remembered_player(request: Request, event: Event) -> Player | None:
    token = request.COOKIES.get(PLAYER_COOKIE)
    return event.players.filter(token=token).first() if token and token.isprintable() else None


def _remember[R: HttpResponse](request: Request, response: R, player: Player) -> R:
    response.set_cookie(
        PLAYER_COOKIE,
        player.token,
        max_age=REMEMBERED_FOR,
        path=player.event.get_absolute_url(),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@for_anyone
def sign_up(request: Request, event: Event) -> HttpResponse:
    form = SignUpForm(event, posted(request))
    sign_ups = Throttle(request, "sign-up", limits.SIGN_UPS_PER_MINUTE)
    if form.is_valid() and sign_ups.is_spent():
        form.add_error(None, "Very many sign-ups are coming from your network. Wait a minute.")
    elif form.is_valid():
        sign_ups.spend()
        with refusals_on(form):
            player = players.sign_up(event, **form.cleaned_data)
            if not player.is_waiting:
                messages.success(request, "You are signed up. This is your own page.")
            return _remember(request, redirect(player.private_path), player)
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
@never_cache
def own_page(request: Request, slug: str) -> HttpResponse:
    """The page of whoever this browser remembers. Linking here keeps a public page impersonal."""
    event = get_object_or_404(Event, slug=slug)
    player = remembered_player(request, event)
    return redirect(player.private_path) if player else redirect("lost_link", event.slug)


@for_anyone
def enter_code(request: Request, event: Event) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        guesses = Throttle(request, "code", limits.WRONG_CODES_PER_MINUTE)
        if guesses.is_spent():
            form.add_error(None, "Too many wrong codes were tried. Wait a minute.")
        elif player := event.players.filter(code=form.cleaned_data["code"]).first():
            return redirect(player.private_path)
        else:
            guesses.spend()
            form.add_error("code", "Nobody in this event has that code.")
    back = event.get_absolute_url()
    return form_page(request, form, title="Enter your code", button="Open my page", back=back)


@require_safe
@game_first
@for_player
@live(lambda player: player.event.version_for(player.stamp))
def home(request: Request, player: Player) -> TemplateResponse:
    event = player.event
    seats = seats_of(player)
    seat = seats[-1] if seats else None
    role = role_of(request.user, event)
    context = {
        "seats": seats,
        "seat": seat,
        "own_game": seat and seat.game_in_play,
        "waitlist_place": waitlist_place(player) if player.is_waiting else None,
        "may_confirm": event.cut and not event.cut.seeds and player.entry in seeds_of(event.cut),
        "checks_in": role in ORGANISERS and not event.current_round,
        "has_streams": event.tables.filter(is_streaming=True).exists(),
    }
    response = TemplateResponse(request, "player/home.html", context)
    # Staff open players' links at the check-in, and do not become those players by it.
    return response if role else _remember(request, response, player)


@for_player
def report(request: Request, player: Player, pk: int) -> HttpResponse:
    games = Game.objects.published().of(player).with_names().select_related("round")
    game = get_object_or_404(games, pk=pk)
    game.round.event = player.event
    form = ReportForm(game, posted(request))
    if form.is_valid():
        with refusals_on(form):
            results.report_result(player, game, form.verdict())
            return redirect(player.private_path)
    intro = "It counts once your opponent reports the same, or the organiser accepts it."
    back = player.private_path
    return form_page(request, form, title="Your result", button="Report", back=back, intro=intro)


@require_POST
@for_player
def quick_report(request: Request, player: Player, pk: int) -> HttpResponse:
    """One tap on the player's page. With htmx, only that part of the page is sent back."""
    choices = {str(index): each for index, each in player.event.preset.reportable_results}
    with refusals_shown(request):
        if (choice := choices.get(request.POST.get("choice", ""))) is None:
            raise RefusedError("Please take that result to the desk.")
        verdict, seen = Verdict(choice.result, choice.scores), request.POST.get("seen", "")
        game = results.report_result(player, Game(pk=pk), verdict, seen=seen)
        if request.htmx:
            part = TemplateResponse(request, "player/report.html", {"own_game": game})
            # A crowd's polls are answered from memory, which does not yet know of this.
            return part if is_crowded(player.event) else trigger_client_event(part, "changed")
    return HttpResponseClientRefresh() if request.htmx else redirect(player.private_path)


@require_POST
@for_player
def confirm(request: Request, player: Player) -> HttpResponse:
    with refusals_shown(request):
        answer_cut(player, Player.CutAnswer.CONFIRMED, by=player)
    return redirect(player.private_path)


@require_POST
@for_player
def stream_consent(request: Request, player: Player) -> HttpResponse:
    with refusals_shown(request):
        players.change_player(player, {"avoids_stream": "avoid" in request.POST}, by=player)
    return redirect(player.private_path)


@for_player
def army(request: Request, player: Player) -> HttpResponse:
    if request.method != "POST" and not player.may_submit_army:
        messages.error(request, "Your army is locked. To change it, ask the organiser.")
        return redirect(player.private_path)
    form = army_form(request, player.event, player.army)
    if form.is_valid():
        with refusals_on(form):
            armies.submit_army(player, **form.cleaned_data, by=player)
            messages.success(request, "Your army is saved.")
            return redirect(player.private_path)
    closes = date_format(localtime(player.event.armies_close_at), "l j F, H:i")
    intro = f"Nobody else sees it before the event starts. You can change it until {closes}."
    return form_page(
        request,
        form,
        title="Your army",
        button="Submit Army",
        back=player.private_path,
        intro="" if player.event.armies_are_closed else intro,
    )


def army_form(request: Request, event: Event, shown: Army | None) -> ArmyForm:
    initial = {"units": shown.units, "points": shown.points} if shown else {}
    return ArmyForm(event, posted(request), initial=initial)


@for_player
def withdraw(request: Request, player: Player) -> HttpResponse:
    if request.method != "POST":
        return TemplateResponse(request, "player/withdraw.html")
    with refusals_shown(request):
        if player.is_waiting:
            players.remove_player(player, by=None)
            messages.success(request, "You have left the waitlist.")
            return redirect(player.event)
        players.set_active(player, False, by=player)
    return redirect(player.private_path)
