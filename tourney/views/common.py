"""Small things that many views do."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header

from tourney import limits
from tourney.actions.writing import RefusedError
from tourney.models import Event
from tourney.text import one_line

PAGE_SIZE = 50


def posted(request: HttpRequest) -> QueryDict | None:
    """What binds a form: the data of a POST, even if it is empty."""
    return request.POST if request.method == "POST" else None


def page_of(
    request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int = PAGE_SIZE
) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def search_of(request: HttpRequest) -> str:
    return one_line(request.GET.get("q", "")[: limits.NAME_LENGTH])


def number_in(request: HttpRequest, name: str) -> int | None:
    """A whole number from the query string, if it holds one."""
    return next(iter(numbers_in(request.GET.getlist(name))), None)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal on the form, which keeps what was typed."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """Show a refusal at the top of the next page."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


def show_errors(request: HttpRequest, form: BaseForm) -> None:
    """For a form that is only a button, and has no page to show its errors on."""
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))


def numbers_in(values: Iterable[str]) -> list[int]:
    """The whole numbers among the values of a query string or a form."""
    return [int(text) for text in values if text.isascii() and text.isdigit() and len(text) < 10]


def to_desk(event: Event) -> HttpResponse:
    return redirect("desk:home", event.slug)


def form_page(
    request: HttpRequest, form: BaseForm, *, title: str, button: str, back: str, intro: str = ""
) -> TemplateResponse:
    """A page of an event that is only a form."""
    context = {"form": form, "title": title, "button": button, "back": back, "intro": intro}
    at_desk = request.resolver_match and request.resolver_match.namespace == "desk"
    shell = "desk/base.html" if at_desk else "event/base.html"
    return TemplateResponse(request, "event/form.html", {"shell": shell, **context})


def download(content: bytes | str, file_name: str, content_type: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, file_name) or "attachment"
    return response
