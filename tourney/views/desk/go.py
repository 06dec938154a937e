from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from tourney.actions.handicaps import set_handicap
from tourney.forms.go import HandicapForm
from tourney.models import Event, Game
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import form_page, posted, refusals_on, to_desk


@for_organisers
def handicap(request: OrganiserRequest, event: Event, pk: int) -> HttpResponse:
    if not event.preset.has_ranks:
        raise Http404
    game = get_object_or_404(Game, round__event=event, pk=pk)
    form = HandicapForm(posted(request), initial={"handicap": game.handicap, "komi": game.komi})
    if form.is_valid():
        with refusals_on(form):
            set_handicap(game, **form.cleaned_data, by=request.user)
            return to_desk(event)
    title, back = f"{game.first} against {game.second}", reverse("desk:home", args=[event.slug])
    return form_page(request, form, title=title, button="Save handicap", back=back)
