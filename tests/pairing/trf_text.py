"""TRF files written by hand, column by column."""

from pairing.formats import trf


def player(number, *cells, name=None, points=""):
    name = f"Player {number}" if name is None else name
    return f"001 {number:4}      {name:33} {'':31} {points:>4} {'':4}" + "".join(
        f"  {cell:>8}" for cell in cells
    )


def newcomers(count):
    return [player(number) for number in range(1, count + 1)]


def file_of(*lines):
    return "".join(f"{line}\n" for line in lines).encode()


def read(*lines):
    return trf.read(file_of(*lines))
