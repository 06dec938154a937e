"""The standings, their working, and their downloads."""

from operator import attrgetter
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.http import require_safe

from pairing.formats.spreadsheet import standings_csv, standings_xlsx
from pairing.standings import Row, Standings
from tourney.models import Event
from tourney.queries.bracket import final_rows
from tourney.queries.crosstable import crosstable, wall_rows
from tourney.queries.feed import feed_of
from tourney.queries.reasons import why_this_rank
from tourney.queries.standings import Placed, categories_of, lines_of, placed, standings_of
from tourney.views.access import Request, for_anyone
from tourney.views.common import download, number_in, page_of, search_of
from tourney.views.live import live

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _after(request: Request, event: Event) -> int | None:
    """The earlier round that the standings are asked for. With a bracket, the last is one too."""
    number = number_in(request, "after")
    return number if number and number < event.rounds_paired + bool(event.cut) else None


def row_or_404(standings: Standings, entry: int) -> Row:
    """Standings that lag do not yet have someone who was admitted a moment ago."""
    try:
        return standings.row(entry)
    except KeyError:
        raise Http404 from None


def _chosen_rows(event: Event, after: int | None, members: set[int] | None) -> list[Placed]:
    rows = standings_of(event, after) if after else final_rows(event)
    return placed(row for row in rows if members is None or row.player.id in members)


def standings_context(request: Request, event: Event) -> dict[str, Any]:
    after, search = _after(request, event), search_of(request)
    standings = standings_of(event, after)
    categories = categories_of(event)
    category = request.GET.get("category", "")
    rows = _chosen_rows(event, after, categories.get(category))
    if search:
        found = set(event.players.named(search).values_list("entry", flat=True))
        rows = [each for each in rows if each.row.player.id in found]
    page = page_of(request, rows)
    return {
        "standings": standings,
        "page": page,
        "lines": lines_of(event, standings, page),
        "has_byes": any(row.byes or row.half_byes for _, row in page),
        "after": after,
        "search": search,
        "categories": list(categories),
        "category": category if category in categories else "",
    }


@require_safe
@for_anyone
@live(attrgetter("version"))
def table(request: Request, event: Event) -> TemplateResponse:
    return TemplateResponse(request, "event/standings.html", standings_context(request, event))


@require_safe
@for_anyone
@live(attrgetter("version"))
def cross(request: Request, event: Event) -> TemplateResponse:
    context = standings_context(request, event)
    if event.preset.has_ranks:
        context["rows"] = wall_rows(context["standings"], context["lines"])
    else:
        context["rows"] = crosstable(event, context["lines"], context["after"])
    return TemplateResponse(request, "event/crosstable.html", context)


@require_safe
@for_anyone
@live(attrgetter("version"))
def why_rank(request: Request, event: Event, entry: int) -> TemplateResponse:
    player = get_object_or_404(event.players.entered(), entry=entry)
    after = _after(request, event)
    standings = standings_of(event, after)
    row = row_or_404(standings, entry)
    index = standings.rows.index(row)
    neighbours = [
        *standings.rows[max(index - 1, 0) : index],
        *standings.rows[index + 1 : index + 2],
    ]
    context: dict[str, Any] = {
        "subject": player,
        "row": row,
        "after": after,
        "accounts": why_this_rank(standings, entry),
        "neighbours": [(each, standings.compare(entry, each.player.id)) for each in neighbours],
    }
    other = number_in(request, "with")
    for neighbour, comparison in context["neighbours"]:
        if neighbour.player.id == other:
            context |= {"other": neighbour, "comparison": comparison}
            theirs = why_this_rank(standings, neighbour.player.id)
            context["pairs"] = list(zip(context["accounts"], theirs, strict=True))
    return TemplateResponse(request, "event/why_rank.html", context)


@require_safe
@for_anyone
def spreadsheet(request: Request, event: Event, kind: str) -> HttpResponse:
    standings = standings_of(event, _after(request, event))
    members = categories_of(event).get(request.GET.get("category", ""))
    rows = [row for _, row in _chosen_rows(event, _after(request, event), members)]
    name = f"{event.slug}-standings.{kind}"
    if kind == "xlsx":
        return download(standings_xlsx(standings, rows=rows), name, XLSX)
    if kind == "csv":
        # Without the byte order mark, Excel reads accents as Windows-1252.
        text = standings_csv(standings, rows=rows).encode("utf-8-sig")
        return download(text, name, "text/csv; charset=utf-8")
    raise Http404


@require_safe
@for_anyone
def feed(request: Request, event: Event) -> HttpResponse:
    """Club sites and stream tools on any host may read this, since it is all public."""
    etag = quote_etag(event.version)
    response = get_conditional_response(request, etag) or HttpResponse(
        feed_of(event), "application/json"
    )
    response["ETag"], response["Access-Control-Allow-Origin"] = etag, "*"
    return response
