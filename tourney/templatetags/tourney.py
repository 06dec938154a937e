"""Tags and filters that every template has."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from segno import make_qr

from pairing.standings import Standings, show
from pairing.state import Outcome
from tourney import links, permissions, text, wording
from tourney.models import Event, Game, Player, Report
from tourney.presets import QuickResult
from tourney.queries.clock import Face, face_of
from tourney.queries.schedule import round_robin_of
from tourney.rosters import RosterRow

MOST_SUGGESTIONS = 200
SHOWN_BY_THE_RECORD = {"record-wins", "fewest-losses"}

register = template.Library()

register.simple_tag(links.is_local_only)
register.filter("absolute", links.absolute)
register.filter("counted", text.counted)
register.filter("listed", text.listed)
register.filter("may_invite", permissions.may_invite)
register.filter("role_in", permissions.role_of)
register.filter("points", show)
register.filter("round_robin", round_robin_of)


@register.simple_tag
def icon(name: str) -> SafeString:
    sprite = static("icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def qr_code(address: str) -> SafeString:
    # Any mask scans, and trying all eight would take most of the time of printing cards.
    code = make_qr(address, mask=0).svg_inline(
        omitsize=True, border=2, light="#fff", svgclass="qr", title="QR code of the link"
    )
    return mark_safe(code)


@register.simple_tag(takes_context=True)
def current(context: template.RequestContext, *views: str) -> SafeString:
    """Marks a navigation link while one of these views is showing."""
    is_current = (
        context.request.resolver_match and context.request.resolver_match.view_name in views
    )
    return mark_safe('aria-current="page"' if is_current else "")


@register.filter
def round_numbers(event: Event) -> range:
    return range(1, event.rounds_paired + 1)


@register.filter
def echoed_columns(standings: Standings) -> set[int]:
    """Those that only repeat a player's record, counted from 1. A phone has no room for them."""
    columns = enumerate(standings.criteria, start=1)
    return {number for number, criterion in columns if criterion.id in SHOWN_BY_THE_RECORD}


@register.filter
def details(row: RosterRow) -> list[object]:
    """What a roster gives beside the name, so that a misread value can be seen."""
    strength = [row.go_rank, row.rating, row.federation, row.member_id, row.pin]
    return list(filter(None, [*strength, row.born, row.email, row.club, row.categories]))


@register.filter
def numbers_below(limit: int) -> range:
    return range(1, limit)


@register.filter
def lookup[K, V](mapping: Mapping[K, V], key: K) -> V | None:
    return mapping.get(key)


@register.filter
def wall_time(moment: datetime) -> str:
    """Such as “14:30 CET”. Django's own `T` is empty in the hour that summer time repeats."""
    return f"{timezone.localtime(moment):%H:%M %Z}"


@register.filter
def reported(report: Report | Game, game: Game) -> str:
    return wording.verdict_phrase(report.verdict, *game.players)


@register.simple_tag
def clock_face(event: Event, own_game: Game | None) -> Face | None:
    """A player sees the clock of their own game."""
    return face_of(own_game.round, own_game) if own_game else face_of(event.current_round)


@register.inclusion_tag("components/player_names.html")
def player_names(event: Event) -> dict[str, object]:
    """Suggestions for a field that takes a player. A large field goes without."""
    names = list(event.players.active().values_list("name", flat=True)[: MOST_SUGGESTIONS + 1])
    return {"names": names if len(names) <= MOST_SUGGESTIONS else []}


@register.filter
def outcome_label(outcome: str) -> str:
    return wording.OUTCOME_LABELS[Outcome(outcome)]


@register.filter
def countdown(left: timedelta) -> str:
    """As static/js/clock.js writes it: “59:07”, “1:30:00”, or “+2:15” in overtime."""
    seconds = ceil(left.total_seconds())
    minutes, second = divmod(abs(seconds), 60)
    hour, minute = divmod(minutes, 60)
    clock = f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
    return f"+{clock}" if seconds < 0 else clock


@register.filter
def milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


@register.simple_tag
def server_time() -> int:
    """Lets the browser correct for a wrong clock of its own."""
    return milliseconds(timezone.now())


class GameSide(NamedTuple):
    player: Player
    outcome: Outcome
    score: int | None
    notes: list[str]


@register.filter
def sides(game: Game) -> list[GameSide]:
    first, second = game.outcomes
    return [
        GameSide(game.first, first, game.first_score, game.reasons.get("first", [])),
        GameSide(game.second, second, game.second_score, game.reasons.get("second", [])),
    ]


@register.filter
def meaning_in(choice: QuickResult, event: Event) -> str:
    """For a list of keys, in which a label such as “+ −” would be taken for keys too."""
    colours = event.preset.sides
    return wording.result_phrase(choice.result, *colours) if colours else choice.meaning


class QuickButton(NamedTuple):
    position: int
    choice: QuickResult
    meaning: str
    is_pressed: bool


@register.simple_tag
def quick_buttons(event: Event, game: Game) -> list[QuickButton]:
    return [
        QuickButton(
            index,
            choice,
            wording.result_phrase(choice.result, game.first, game.second),
            choice.result == game.result and choice.scores in (None, game.scores),
        )
        for index, choice in enumerate(event.preset.quick_results)
        if game.can_end(choice.result)
    ]


@register.simple_tag
def own_buttons(player: Player, game: Game) -> list[tuple[int, str]]:
    """The results that a player can report with one tap, in their own words and best first."""
    is_first = player.pk == game.first_id
    buttons = [
        (position, wording.own_result(choice.result, choice.scores, is_first=is_first))
        for position, choice in player.event.preset.reportable_results
        if game.can_end(choice.result)
    ]
    return buttons if is_first else buttons[::-1]


@register.inclusion_tag("components/rank_chart.html")
def rank_chart(ranks: list[int]) -> dict[str, object]:
    """A line through the ranks, best at the top, as percentages of the drawing."""
    best, spread = min(ranks), max(ranks) - min(ranks)
    points = [
        {
            "round": number,
            "rank": rank,
            "x": f"{(number - 0.5) / len(ranks):.2%}",
            "y": f"{0.2 + 0.55 * ((rank - best) / spread if spread else 0.5):.2%}",
            "is_labelled": (len(ranks) - number) % ceil(len(ranks) / 10) == 0,
        }
        for number, rank in enumerate(ranks, 1)
    ]
    return {"points": points, "segments": list(pairwise(points))}
