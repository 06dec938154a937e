"""Pages made for the printer. They alone list the whole field."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from tourney.models import Event
from tourney.queries.bracket import final_rows
from tourney.queries.games import games_of_round
from tourney.queries.hall import by_name
from tourney.queries.standings import standings_of
from tourney.views.access import OrganiserRequest, for_organisers
from tourney.views.common import number_in


class Sheet(NamedTuple):
    title: str
    content: Callable[[], dict[str, Any]]


def sheets_for(event: Event, only: int | None = None) -> dict[str, Sheet]:
    """What can be printed now. `only` is the entry of one player, for a single card."""
    sheets = {}
    if round_ := event.current_round:

        def games() -> dict[str, Any]:
            return {"games": games_of_round(round_).prefetch_related(None)}

        sheets["names"] = Sheet("Pairings by name", lambda: {"directions": by_name(round_)})
        sheets["tables"] = Sheet(f"Pairings by {event.preset.place}", games)
        sheets["slips"] = Sheet("Result slips", games)
        sheets["standings"] = Sheet("Standings", lambda: _standings(event))
    sheets["signs"] = Sheet(f"{event.preset.place.capitalize()} signs", lambda: _signs(event))
    players = event.players.filter(entry=only) if only else event.players.active()
    sheets["cards"] = Sheet("Player cards", lambda: {"players": players.order_by("plain_name")})
    return sheets


def _standings(event: Event) -> dict[str, Any]:
    criteria = standings_of(event).criteria
    rows = [
        (row, [each.show(value) for each, value in zip(criteria, row.values, strict=True)])
        for row in final_rows(event)
    ]
    return {"criteria": criteria, "rows": rows}


def _signs(event: Event) -> dict[str, Any]:
    if event.preset.has_maps:
        return {"signs": event.tables.active().values_list("number", "map__name")}
    numbers = range(event.first_table, event.first_table + event.players.active().count() // 2)
    return {"signs": [(number, "") for number in numbers]}


@require_safe
@for_organisers
def sheet(request: OrganiserRequest, event: Event, kind: str) -> HttpResponse:
    found = sheets_for(event, number_in(request, "player")).get(kind)
    if found is None:
        raise Http404
    return TemplateResponse(
        request, f"print/{kind}.html", {"title": found.title, **found.content()}
    )
