"""Every address of the site: who may use it, and by which methods."""

import re
from collections import namedtuple

from django.urls import URLResolver, get_resolver

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE")
READ, WRITE = {"GET", "HEAD"}, {"POST"}
FORM = READ | WRITE
ALLAUTH_FORM = FORM | {"PUT", "OPTIONS"}
ANY = set(METHODS)

# The owner is also the first organiser of the site. The outsider organises another event.
OWNER = {"owner"}
ORGANISERS = OWNER | {"organiser"}
STAFF = ORGANISERS | {"judge"}
SIGNED_IN = STAFF | {"outsider"}
HOLDER = {"player"}
ANYONE = SIGNED_IN | HOLDER | {"visitor", "another player"}

Rule = namedtuple("Rule", "roles methods")


def _rules(roles, methods, names, namespace=""):
    return {namespace + name: Rule(roles, methods) for name in names.split()}


TABLE = {
    **_rules(ANYONE, READ, "home healthz event pairings round why_pairing schedule standings"),
    **_rules(ANYONE, READ, "spreadsheet feed crosstable profile why_rank bracket own_page"),
    **_rules(ANYONE, READ, "projector overlay clock"),
    **_rules(ANYONE, FORM, "sign_up lost_link enter_code"),
    **_rules(ANYONE, ALLAUTH_FORM, "join account_login"),
    **_rules(ANYONE, FORM | {"OPTIONS"}, "account_logout"),
    **_rules(ANYONE, READ | {"OPTIONS"}, "account_inactive"),
    **_rules(SIGNED_IN, ALLAUTH_FORM, "account_change_password"),
    **_rules(SIGNED_IN, ANY, "new_event import import_preview"),
    **_rules(OWNER, ANY, "organisers"),
    **_rules(HOLDER, READ, "home", "player:"),
    **_rules(HOLDER, FORM, "army report withdraw", "player:"),
    **_rules(HOLDER, WRITE, "confirm stream quick_report", "player:"),
    **_rules(STAFF, READ, "home round", "desk:"),
    **_rules(STAFF, FORM, "result slips", "desk:"),
    **_rules(STAFF, WRITE, "quick_result accept_report extend_table swap_sides clock", "desk:"),
    **_rules(ORGANISERS, READ, "draft check_in print players outbox mail log checklist", "desk:"),
    **_rules(ORGANISERS, READ, "files event_file export", "desk:"),
    **_rules(ORGANISERS, FORM, "cancel edit_pairings repair cut finish move_game hall", "desk:"),
    **_rules(ORGANISERS, FORM, "close_check_in keep_apart penalise add_player player", "desk:"),
    **_rules(ORGANISERS, FORM, "army book_bye erase_player maps map restore_snapshot", "desk:"),
    **_rules(ORGANISERS, FORM, "roster roster_preview members handicap report_details", "desk:"),
    **_rules(ORGANISERS, FORM, "settings day pairing scoring tiebreaks", "desk:"),
    **_rules(ORGANISERS, WRITE, "start pair add_round restore assume_draws reopen undo", "desk:"),
    **_rules(ORGANISERS, WRITE, "decide_draft pin_game remove_cut start_games answer_cut", "desk:"),
    **_rules(ORGANISERS, WRITE, "mark_present lift_keep_apart take_down remind drop", "desk:"),
    **_rules(ORGANISERS, WRITE, "lift_penalty set_active reissue_link remove_player", "desk:"),
    **_rules(ORGANISERS, WRITE, "unbook_bye remove_map resend_all resend move_tiebreak", "desk:"),
    **_rules(OWNER, FORM, "organisers delete", "desk:"),
    **_rules(OWNER, WRITE, "remove_organiser", "desk:"),
}


def routes(patterns=None, namespace="", outer=()):
    """Each address's full name, and the names of its parameters."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*outer, *re.findall(r"<\w+:(\w+)>", str(each.pattern)))
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, inner, parameters)
        else:
            yield f"{namespace}{each.name}", parameters
