"""Go events, written out or made at random."""

from dataclasses import replace
from datetime import date
from random import Random

from pairing.formats.event_file import EventFile
from pairing.go.ranks import rank_at
from pairing.simulate import Recipe, new_event, simulate
from pairing.state import Player, State
from pairing.systems.mcmahon import McMahon


def field(ranks, *rounds, clubs="", **settings):
    """Players P1, P2 and so on, with these ranks, and a letter each for their clubs."""
    players = tuple(
        Player(n, f"P{n}", rank=rank, club=clubs[n - 1 : n].strip())
        for n, rank in enumerate(ranks.split(), 1)
    )
    return State(players, rounds, **settings)


def go_file(state, tiebreaks=("SOS", "SOSOS"), options=None, **header):
    system = McMahon(**options or {})
    return EventFile(
        state,
        system="mcmahon",
        system_options=system.options(),
        tiebreaks=tiebreaks,
        game="go",
        scorer="NBW" if system.swiss else "MMS",
        **header,
    )


def random_file(seed):
    """An event in mid-course, as a server holds one: its ids are in no order."""
    rng = Random(seed)
    ids = rng.sample(range(1, 1000), rng.randint(2, 14))
    players = [
        Player(
            id_,
            f"{rng.choice(['Lee', 'Van Dam', 'Müller', 'O_Neil', '李'])}, Ann{id_}",
            member_id=str(id_ + 7),
            rank=rng.choice([rank_at(rng.randint(-25, 7)), "2p"]),
            club=rng.choice(["", "NYC", "Köln"]),
            bye_volunteer=rng.random() < 0.1,
            start_score=rng.choice([None, None, 20]),
        )
        for id_ in ids
    ]
    options = {"bar": rng.choice(["2k", "4d"]), "komi": rng.choice([6.5, 7]), "seeding": "fold"}
    system = McMahon(**options)
    mishaps = {"forfeits": 0.1, "half_byes": 0.1, "withdrawals": 0.05, "late_entries": 0.1}
    recipe = Recipe(rounds=rng.randint(1, 4), draws=0.1, **mishaps)
    start = new_event(recipe, seed, system.with_start_scores(players))
    state = replace(simulate(system, recipe, seed, start), total_rounds=6)
    header = {"name": "Open #3", "rules": "AGA", "bands": (("9d", "1d"), ("1k", "30k"))}
    days = {"start_date": date(2025, 4, 5), "end_date": date(2025, 4, 6)}
    return go_file(state, ("SODOS", "DC"), options, **header, **days)


def mangled(data, rng):
    """The bytes with a few pieces cut, repeated or replaced."""
    junk = [b"", b"#", b"=", b",", b'"', b"\n", b"-", b"0", b"999999", b" ", b"\xff", b"\0", b"<"]
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data)), rng.randrange(len(data))
        piece = rng.choice([*junk, data[other : other + 30]])
        data = data[:at] + piece + data[at + rng.choice([0, 1, 1, 2, 9]) :] or b" "
    return data
