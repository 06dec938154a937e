"""The screens of the hall: the projector, and an overlay for each streaming table."""

from itertools import batched
from operator import attrgetter
from typing import Any

from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from tourney.models import Event
from tourney.queries.bracket import final_rows, play_of
from tourney.queries.games import game_at
from tourney.queries.hall import by_name, drawing_of, for_a_screen
from tourney.queries.standings import standings_of
from tourney.views.access import Request, for_anyone
from tourney.views.common import number_in
from tourney.views.live import live

ROWS_ON_A_SLIDE = 24
STANDINGS_SLIDES_DURING_PLAY = 1


def _slides(event: Event) -> list[dict[str, Any]]:
    current = event.current_round
    slides: list[dict[str, Any]] = []
    is_playing = current is not None and current.completed_at is None
    if current and is_playing:
        pages = batched(by_name(current), ROWS_ON_A_SLIDE, strict=False)
        slides += [{"directions": page} for page in pages]
    if play := play_of(event):
        drawing = drawing_of(event, play)
        panels = [part for panel in drawing.panels for part in for_a_screen(panel)]
        slides += [{"drawing": drawing._replace(panels=(panel,))} for panel in panels]
    if event.rounds_paired and (not play or play.bracket.is_complete):
        tables = [
            {"rows": page} for page in batched(final_rows(event), ROWS_ON_A_SLIDE, strict=False)
        ]
        # While people look for their tables, the leaders are enough.
        slides += tables[: STANDINGS_SLIDES_DURING_PLAY if is_playing else None]
    return slides or [{}]


@require_safe
@for_anyone
@live(attrgetter("version"))
def projector(request: Request, event: Event) -> TemplateResponse:
    slides = _slides(event)
    index = (number_in(request, "slide") or 0) % len(slides)
    context = {"slide": index, "slides": len(slides), "next_slide": (index + 1) % len(slides)}
    return TemplateResponse(request, "hall/projector.html", context | slides[index])


@require_safe
@for_anyone
@live(attrgetter("version"))
def overlay(request: Request, event: Event, table: int) -> TemplateResponse:
    get_object_or_404(event.tables, number=table, is_streaming=True)
    game = game_at(event.current_round, table) if event.current_round else None
    context: dict[str, Any] = {}
    # Consent is live: someone who opts out in mid-game leaves the picture at once.
    if game and not any(player.avoids_stream for player in game.players):
        standings = standings_of(event)
        context = {"own_game": game, "rows": [standings.row(each.entry) for each in game.players]}
    return TemplateResponse(request, "hall/overlay.html", context)
