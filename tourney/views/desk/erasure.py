from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tourney.actions.erasure import delete_event, erase_player
from tourney.forms.events import TypeTheNameForm
from tourney.models import Event
from tourney.views.access import OrganiserRequest, for_organisers, for_owners
from tourney.views.common import form_page, posted, refusals_on


@for_organisers
def erase(request: OrganiserRequest, event: Event, entry: int) -> HttpResponse:
    player = get_object_or_404(event.players, entry=entry)
    back = reverse("desk:player", args=[event.slug, entry])
    form = TypeTheNameForm(player.name, posted(request))
    if form.is_valid():
        with refusals_on(form):
            erase_player(player, by=request.user)
            messages.success(request, "Their personal details are erased. Their results stay.")
            return redirect(back)
    intro = (
        "Their name, address, ids, club, army list and mails are erased for good, in every "
        "snapshot too, and their link stops working. Their results and their rating stay."
    )
    title = f"Erase the details of {player}?"
    return form_page(request, form, title=title, intro=intro, button="Erase for good", back=back)


@for_owners
def delete(request: OrganiserRequest, event: Event) -> HttpResponse:
    form = TypeTheNameForm(event.name, posted(request))
    if form.is_valid():
        delete_event(event)
        messages.success(request, f"{event} is deleted.")
        return redirect("home")
    return form_page(
        request,
        form,
        title=f"Delete {event}?",
        intro="Its players, results, outbox, log and snapshots go with it. This cannot be undone.",
        button="Delete for good",
        back=reverse("desk:settings", args=[event.slug]),
    )
