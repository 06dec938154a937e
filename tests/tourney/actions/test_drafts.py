import re

import pytest
from django.test import Client

from tests.tourney.builders import (
    add,
    at_once,
    fresh,
    mailed,
    new_event,
    organiser,
    pair,
    pairs,
    play,
    player,
    publish,
    staff,
)
from tests.tourney.pages import crawl, press, submit, text, url
from tourney.actions import hand_edits, rounds
from tourney.actions.writing import RefusedError
from tourney.models import Role


def drafted(game="tabletop", size=4):
    """Round 1 is played, Ana against Ben and Cleo against Dev, and round 2 has a draft."""
    event = new_event(game, size, system="adjacent")
    play(event)
    event.uses_drafts = True
    event.save(update_fields=["uses_drafts"])
    return event, pair(event)


@pytest.mark.parametrize("preset", ["tabletop", "chess"])
def test_a_draft_shows_in_no_public_page_fragment_export_mail_or_judges_page(desk, time, preset):
    event, draft = drafted(preset, size=5)
    event.tables.update(is_streaming=True)
    judge, visitor, game = staff(event, "judge", Role.JUDGE), Client(), draft.games.first()
    starts = [game.first.private_path, url("overlay", event, 1), url("projector", event)]
    starts += [url("round", event, 2), url("why_pairing", event, 2, 1), url("clock", event)]
    starts += [f"{game.first.private_path}games/{game.pk}/", url("feed", event)]
    papers = [url("desk:print", event, kind) for kind in ("names", "tables", "slips")]

    def seen():
        found = crawl(visitor, *starts)
        found |= {
            f"{path} polled": visitor.get(path, headers={"HX-Request": "true"}) for path in starts
        }
        found |= {path: desk.get(path) for path in [*papers, url("desk:export", event, "trf")]}
        for name, *args in [("desk:result", game.pk), ("desk:draft",), ("desk:slips",)]:
            found[name] = judge.get(url(name, event, *args))
        shown = {path: text(page) for path, page in found.items() if "xlsx" not in path}
        games = text(judge.get(url("desk:round", event, 2))).partition("Cancel")[0]
        return shown, re.findall("Ana|Ben|Cleo|Dev|Elin", games), event.mails.count()

    seen()  # The browser learns whose it is.
    with_the_draft = seen()
    rounds.discard_draft(draft, by=organiser())
    assert len(with_the_draft[0]) > 25
    assert seen() == with_the_draft


def test_a_judge_can_enter_no_result_of_a_draft():
    event, draft = drafted()
    game = draft.games.first()
    data = {"choice": 0, "seen": game.version}
    staff(event, "judge", Role.JUDGE).post(url("desk:quick_result", event, game.pk), data)
    assert draft.games.first().is_pending


@pytest.mark.django_db(transaction=True)
def test_two_presses_of_publish_at_once_make_one_round_and_one_mail_each():
    event, by = new_event(uses_drafts=True), organiser()
    draft = pair(event)
    at_once(*[lambda: rounds.publish_round(draft, by=by)] * 2)
    assert mailed(event, "matchup") == ["Ana", "Ben", "Cleo", "Dev"]
    assert event.log.filter(happening="round_published").count() == 1


def test_the_clock_starts_when_the_draft_is_published(desk, time):
    event, _ = drafted()
    time.shift(600)
    assert "Round 2 1:00:00" in text(press(desk, url("desk:draft", event), "Publish"))


def test_a_swap_that_makes_a_rematch_warns_is_listed_and_is_logged(desk):
    event, draft = drafted()
    page = press(desk, url("desk:draft", event), "Swap their places", one="cle", other="ben")
    assert pairs(draft) == [("Ana", "Ben"), ("Cleo", "Dev")]
    assert "Rematch: 2" in text(page)
    assert "in round 2; against the rules: rematch" in text(desk.get(url("desk:log", event)))
    assert mailed(event, "change") == []


def test_a_stale_draft_is_not_published_and_keeps_its_pins_when_paired_again():
    event, draft = drafted("cards", 6)
    hand_edits.pair_by_hand(draft, player(event, "Ana"), player(event, "Farid"), by=organiser())
    add(event, "Zoe")
    with pytest.raises(RefusedError, match="have changed since this draft was made"):
        publish(event)
    rounds.pair_the_rest(draft, by=organiser())
    publish(event)
    round_ = fresh(event).current_round
    assert ({"Ana", "Farid"} in map(set, pairs(round_)), round_.bye is None) == (True, False)


def test_a_game_moved_to_a_taken_table_changes_places_with_the_other(desk):
    event, draft = drafted()
    before = list(draft.games.values_list("table", "map"))
    submit(desk, url("desk:move_game", event, draft.games.first().pk), table=before[1][0])
    assert list(draft.games.values_list("table", "map")) == before[::-1]


@pytest.mark.parametrize(
    ("need", "refusal"),
    [({"avoids_stream": True}, "has opted out"), ({"fixed_table": 1}, "as their fixed table")],
)
def test_a_move_keeps_to_opt_outs_and_fixed_tables(desk, need, refusal):
    event = new_event(size=2, tables=1)
    game = pair(event).games.get()
    event.tables.create(number=2, map=game.map, is_streaming=True)
    event.players.filter(name="Ana").update(**need)
    assert refusal in text(submit(desk, url("desk:move_game", event, game.pk), table=2))
