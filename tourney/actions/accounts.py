"""Who may organise: invitations, and each event's organisers."""

from tourney import limits
from tourney.actions.writing import RefusedError, log, writing
from tourney.models import Event, Happening, Invitation, Organiser, Role


def invite(by: Organiser | None) -> Invitation:
    """The command line, which has no `by`, is never refused: it is the way back in."""
    if by and Invitation.objects.valid().count() >= limits.OPEN_INVITATIONS:
        raise RefusedError(f"At most {limits.OPEN_INVITATIONS} invitations can be open at once.")
    return Invitation.objects.create(invited_by=by)


def revoke(token: str) -> None:
    Invitation.objects.filter(token=token).delete()


def first_invitation() -> Invitation | None:
    """The link that creates the first organiser, while there is none."""
    if Organiser.objects.exists():
        return None
    return Invitation.objects.valid().first() or invite(by=None)


def use_invitation(invitation: Invitation) -> None:
    """Call this in the transaction that creates the organiser."""
    deleted, _ = Invitation.objects.valid().filter(pk=invitation.pk).delete()
    if not deleted:
        raise RefusedError("This link has just been used. Ask for a new one.")


def welcome(organiser: Organiser) -> None:
    """The first organiser may invite others, and owns the events that were there before."""
    if not Organiser.objects.exclude(pk=organiser.pk).exists():
        organiser.is_superuser = True
        organiser.save(update_fields=["is_superuser"])
        ownerless = Event.objects.filter(organisers=None)
        organiser.events.add(*ownerless, through_defaults={"role": Role.OWNER})


def first_organiser() -> Organiser | None:
    return Organiser.objects.filter(is_superuser=True).order_by("pk").first()


def add_organiser(
    event: Event, organiser: Organiser, role: Role = Role.ORGANISER, *, by: Organiser
) -> None:
    """Put someone on the staff, or give them another role."""
    with writing(event, even_if_finished=True) as event:
        event.staff.update_or_create(organiser=organiser, defaults={"role": role})
        _refuse_unless_owned(event)
        log(event, by, Happening.ORGANISER_ADDED, organiser=organiser.username, role=role)


def remove_organiser(event: Event, organiser: Organiser, *, by: Organiser) -> None:
    with writing(event, even_if_finished=True) as event:
        event.organisers.remove(organiser)
        _refuse_unless_owned(event)
        log(event, by, Happening.ORGANISER_REMOVED, organiser=organiser.username)


def _refuse_unless_owned(event: Event) -> None:
    if not event.staff.filter(role=Role.OWNER).exists():
        raise RefusedError("An event needs at least one owner.")
