from random import Random

from tourney.rosters import Entered, RosterRow, Verdict, match

NEW, ENTERED, REPEATED, FAULTY = Verdict


def rows(*people):
    """Each person is a name, an address and an id."""
    numbered = enumerate(people, 1)
    return [RosterRow(n, name, email, member_id=id_) for n, (name, email, id_) in numbered]


def verdicts(listed, existing=()):
    return [(each.verdict, each.key) for each in match(listed, existing)]


def test_an_id_decides_before_a_name_and_an_address():
    existing = [Entered(1, "J. Smith", "j@example.org"), Entered(2, "John Smith", "", "007")]
    (found,) = match(rows(("J. Smith", "j@example.org", "7")), existing)
    assert found[1:] == (ENTERED, 2, "Entered as John Smith, by this id.")


def test_a_name_and_an_address_match_only_together_whatever_their_spelling():
    existing = [Entered(1, "NUNEZ, Jose", "Home@example.org")]
    listed = rows(
        ("Ana Núñez", "home@example.org", ""),
        ("José Núñez", "other@example.org", ""),
        ("José Núñez", "home@example.org", ""),
    )
    assert verdicts(listed, existing) == [(NEW, None), (NEW, None), (ENTERED, 1)]
    assert match(listed, existing)[1].note == "Another player has this name."


def test_two_people_with_one_name_stay_two():
    twins = rows(("J. Smith", "", ""), ("J. Smith", "", ""))
    assert verdicts(twins) == [(NEW, None), (NEW, None)]
    assert verdicts(twins, [Entered(1, "J. Smith")]) == [(ENTERED, 1), (NEW, None)]
    assert verdicts(rows(("J. Smith", "", "8")), [Entered(1, "J. Smith", "", "9")]) == [(NEW, None)]


def test_a_row_that_is_listed_twice_or_is_faulty_adds_nobody():
    listed = rows(("Ada", "a@example.org", "5"), ("Ada", "a@example.org", ""), ("Ben", "", "5"))
    listed.append(RosterRow(4, "", errors=("There is no name.",)))
    assert [(each.verdict, each.note) for each in match(listed, [])] == [
        (NEW, ""),
        (REPEATED, "Repeats row 1."),
        (FAULTY, "Row 1 has the same id under another name."),
        (FAULTY, "There is no name."),
    ]


def test_a_second_import_adds_nobody_and_no_player_is_matched_twice():
    for seed in range(500):
        rng = Random(seed)
        choices = ["Ada", "Ben"], ["", "a@example.org", "b@example.org"], ["", "", "1", "2", "3"]
        people = [tuple(map(rng.choice, choices)) for _ in range(10)]
        existing = [Entered(key, *person) for key, person in enumerate(people[: seed % 5])]
        listed = rows(*people[4:])
        added = [each.row for each in match(listed, existing) if each.verdict == NEW]
        existing += [Entered(10 + r.number, r.name, r.email, r.member_id) for r in added]
        again = verdicts(listed, existing)
        keys = [key for verdict, key in again if verdict == ENTERED]
        assert (NEW, None) not in again
        assert len(keys) == len(set(keys))
