"""A Go director brings a register, and leaves with the AGA's report."""

import re

RANKS = {
    "Lee, Ann": "3d",
    "Park, Di": "2d",
    "Van Dam, Bob": "1d",
    "Müller, Zoë": "1k",
    "Ito, Eri": "4k",
    "Moss, Flo": "6k",
    "Kim, Gus": "9k",
    "Roe, Cy": "12k",
    "Diaz, Hal": "15k",
}
NUMBERS = {name: number for number, name in enumerate(RANKS, 101)}
START_SCORES = dict(zip(RANKS, [30, 30, 30, 29, 26, 24, 21, 18, 15], strict=True))
REGISTER = "## TOURNEY Spring Open\n## ROUNDS 3\n## RULES AGA\n## OPTION bar 1d\n" + "".join(
    f"USA{NUMBERS[name]} {name} {rank}\n" for name, rank in RANKS.items()
)


def test_a_register_becomes_three_mcmahon_rounds_and_an_aga_report(hall, organiser, tmp_path):
    (file := tmp_path / "register.tde").write_text(REGISTER, "utf-8")
    event = organiser.import_event(file)

    played, byes, scores = [], [], dict(START_SCORES)
    for _ in range(3):
        games = organiser.pair()
        (bye,) = RANKS.keys() - {name for game in games for name in game.players}
        byes.append(bye)
        scores[bye] += 1
        for game, black_wins in zip(games, [False, True, True, False], strict=True):
            organiser.quick_result(game, -1 if black_wins else 0)
            scores[game.second if black_wins else game.first] += 1
            stones = re.search(r"(\d) stones", game.text)
            numbers = NUMBERS[game.first], NUMBERS[game.second]
            played.append((*numbers, "wb"[black_wins], int(stones[1]) if stones else 0))
    assert (byes[0], len(set(byes))) == ("Diaz, Hal", 3)
    assert len({frozenset(game[:2]) for game in played}) == 12
    assert any(stones for *_, stones in played)

    player = hall.visitor()
    player.page.goto(f"{event}standings/")
    assert {row["Player"]: int(row["MMS"]) for row in player.table()} == scores

    organiser.open()
    organiser.follow("Files and snapshots")
    organiser.follow("Report details")
    organiser.fill({"Place": "Reno"})
    organiser.press("Save")
    report = organiser.download("Download AGA results").read_text("utf-8")
    assert report.startswith("TOURNEY Spring Open, Reno")
    for name, rank in RANKS.items():
        assert re.search(rf"^{NUMBERS[name]}\s+{name}\s+{rank}$", report, re.MULTILINE)
    lines = re.findall(r"^(\d+)\s+(\d+)\s+([wb])\s+(\d)\s+\d$", report, re.MULTILINE)
    assert [(int(w), int(b), won, int(n)) for w, b, won, n in lines] == played
