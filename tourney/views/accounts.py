"""Becoming an organiser. Signing in and out is allauth's."""

from typing import Any

from allauth.account.views import SignupView
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from tourney.actions import accounts
from tourney.models import Invitation, Organiser
from tourney.permissions import may_invite
from tourney.text import one_line
from tourney.views.access import OrganiserRequest
from tourney.views.common import refusals_on, refusals_shown


class JoinView(SignupView):  # type: ignore[misc]
    """allauth's sign-up, reached only through an invitation."""

    template_name = "site/join.html"

    def dispatch(self, request: HttpRequest, token: str) -> Any:
        invitation = Invitation.objects.valid().filter(token=token).first()
        if invitation is None:
            return TemplateResponse(request, "site/join_closed.html", status=404)
        self.invitation = invitation
        return super().dispatch(request)

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["email"].label = "Email address"
        return form

    def form_valid(self, form: BaseForm) -> Any:
        with refusals_on(form), transaction.atomic():
            accounts.use_invitation(self.invitation)
            response = super().form_valid(form)
            accounts.welcome(self.user)
            return response
        return self.form_invalid(form)


@never_cache
@login_required
def organisers(request: OrganiserRequest) -> HttpResponse:
    if not may_invite(request.user):
        raise PermissionDenied("Only the first organiser can invite others.")
    if request.method == "POST":
        if "revoke" in request.POST:
            accounts.revoke(one_line(request.POST["revoke"]))
        else:
            with refusals_shown(request):
                accounts.invite(by=request.user)
        return redirect("organisers")
    context = {
        "organisers": Organiser.objects.order_by("username"),
        "invitations": Invitation.objects.valid(),
    }
    return TemplateResponse(request, "site/organisers.html", context)
