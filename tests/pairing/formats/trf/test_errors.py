from random import Random

import pytest

from pairing.errors import FileFormatError, TooLargeError
from pairing.formats import trf
from tests.pairing.trf_text import file_of, newcomers, player, read

ONE_GAME = [player(1, "2 w 1"), player(2, "1 b 0")]


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (["012 Empty"], None, "no line starts with 001"),
        ([*ONE_GAME, "013 Rooks      1    2"], 3, "This is a team event"),
        ([*ONE_GAME, "310   1 Rooks"], 3, "This is a team event"),
        ([player(1), player(1)], 2, "Starting rank 1 is already used on line 1"),
        ([player(0)], 1, "Starting ranks begin at 1"),
        ([player(1), " " + player(2)], 2, "must start with 001, in column 1"),
        ([player(1, name="x" * 34)], 1, "Column 48 should be blank"),
        ([player(1, name="x" * 33 + " 21oo")[:60]], 1, "“21oo” where a rating should be"),
        ([player(1, points="one")], 1, "“one” where a number of points should be"),
        ([player(1, "2 x 1")], 1, "not an opponent, a colour and a result in columns 92-99"),
        ([player(1, "0000 - H", "2 w 7")], 1, "Round 2, “2 w 7”, has an unknown result"),
        ([player(1, "2 w U")], 1, "is a bye with an opponent"),
        ([player(1, "0000 w ?")], 1, "is a game with no opponent"),
        ([player(1, "1 w 1")], 1, "meets themselves"),
        ([player(1, "7 w 1")], 1, "meets player 7, who is not in the file"),
        ([player(1, "2 w 1"), player(2)], 1, "but line 2 has them meeting nobody"),
        ([player(1, "2 w 1"), player(2, "1 w 0")], 1, "do not have opposite colours"),
        ([player(1, "2 w 1"), player(2, "1 b -")], 1, "do not go together, “1” and “-”"),
        (["XXR nine", *ONE_GAME], 1, "“nine” where a round number should be"),
        (["142 5", "XXR 7", *ONE_GAME], 2, "This gives 7 rounds, but line 1 has 5"),
        (["152 green", *ONE_GAME], 1, "“green” where W, B"),
        (["162  Q 1.0", *ONE_GAME], 1, "“Q” where W, D, L, A, P or X should be"),
        (["XXS WW=3", *ONE_GAME], 1, "differ between White and Black"),
        (["XXS WIN=3", *ONE_GAME], 1, "where a setting such as W=3 should be"),
        (["XXP 1 9", *ONE_GAME], 1, "names player 9, who is not in the file"),
        (["240 H   1    1", *ONE_GAME], 1, "contradicts line 2, for player 1"),
        (["240 Q   2    1", *ONE_GAME], 1, "“Q” where F, H or Z should be"),
        (["250       1.0   3   1    1    2", *ONE_GAME], 1, "Round 1 comes before round 3"),
        (["299          -1.0    1", *ONE_GAME], 1, "nothing where a starting rank should be"),
        (["192 FIDE_DUTCH_BAKU", *ONE_GAME], 1, "needs the total number of rounds"),
    ],
)
def test_a_malformed_file_gets_its_line_and_the_cause(lines, line, cause):
    with pytest.raises(FileFormatError) as raised:
        read(*lines)
    assert raised.value.line == line
    assert cause in raised.value.cause


@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        (["#" * trf.MAX_BYTES], "10 MB"),
        ([""] * 200_001, "200,000 lines"),
        ([player(1, *["0000 - Z"] * 201)], "200 rounds"),
        (["XXR 201", *ONE_GAME], "200 rounds"),
        ([*["250       1.0   1 999    1 9999"] * 2, *ONE_GAME], "too many players and rounds"),
    ],
)
def test_a_file_past_a_limit_is_refused(lines, limit):
    with pytest.raises(TooLargeError, match=limit):
        read(*lines)


EVERY_RECORD = file_of(
    "012 Open",
    "042 2026/04/08",
    "132".ljust(91) + "26/04/08  26/04/09",
    "142 5",
    "152 W",
    "162  W 1.0    D 0.5    L 0.0    P 1.0",
    "192 FIDE_DUTCH_BAKU",
    "212 PTS,BH",
    player(1, "2 w 1", "3 b =", "0000 - H", name="Müller", points="1.5"),
    player(2, "1 b 0", "0000 -  ", points="0.5"),
    player(3, "0000 - U", "1 w =", "0000 - Z", points="1.5"),
    *newcomers(5)[3:],
    "240 H   4    2    4",
    "250       1.0   1   2    1    2",
    "260   1   5    4    5",
    "299          -0.5    2    1",
    "XXA    3  0.5  0.5",
    "XXP 2 5",
    "XXS W=1 D=.5",
    "XXZ 4",
    "BBU  1.0",
    "### tourney 3 withdrawn",
)
SCRAPS = [b"", b" ", b"0", b"1", b"9", b"-", b".", b"=", b"w", b"U", b"\n", b"\t", b"\0", b"\xff"]
SCRAPS += [text.encode() for text in ("ß", "²", "٣", "999", "1e9", "1/0", " " * 10)]


def mangled(data, chance):
    for _ in range(chance.randint(1, 3)):
        at, scrap = chance.randrange(len(data)), chance.choice(SCRAPS)
        data = data[:at] + scrap + data[at + chance.choice([0, 1, len(scrap), 30]) :]
    return data


def test_a_mangled_file_gives_a_clear_error_or_an_event_that_can_be_written():
    chance = Random(1)
    opened = 0
    for _ in range(1000):
        try:
            written = trf.write(trf.read(mangled(EVERY_RECORD, chance)))
        except FileFormatError:
            continue
        assert trf.write(trf.read(written)) == written
        opened += 1
    assert 100 < opened < 900
