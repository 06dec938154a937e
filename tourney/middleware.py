"""What applies to every request."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from tourney import limits

type Handler = Callable[[HttpRequest], HttpResponse]


def limit_request_size(get_response: Handler) -> Handler:
    """Django itself would write an upload of any size to disk before a view could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:
            # Django would take such a body as empty. No browser sends one.
            advice = "Send the request with a Content-Length header.\n"
            return HttpResponse(advice, "text/plain", HTTPStatus.LENGTH_REQUIRED)
        size = int(length) if length.isdecimal() else 0
        if size > limits.REQUEST_BYTES:
            most = limits.UPLOAD_BYTES if request.user.is_authenticated else limits.REQUEST_BYTES
            if size > most:
                status, context = HTTPStatus.CONTENT_TOO_LARGE, {"most": most // 10**6}
                return TemplateResponse(request, "413.html", context, status=status).render()
        return get_response(request)

    return middleware
