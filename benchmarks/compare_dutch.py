"""Pair freshly generated rounds with both this engine and gacrux, and list those that differ."""

import argparse
import sys
from collections import Counter
from itertools import count
from pathlib import Path

from benchmarks.dutch_events import varied_rounds
from benchmarks.gacrux_peer import OutOfTime, as_trf, gacrux_call, our_boards, time_limit

# One event in so many has a field of these sizes. The first that fits applies.
FIELDS = ((800, (400, 1000)), (100, (100, 400)), (8, (30, 100)), (1, (4, 30)))
GACRUX_SECONDS = 20  # Some large rounds take it hours.


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000, help="compare at least this many")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the first event")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep the rounds that differ")
    options = parser.parse_args()

    compared: Counter[tuple[int, int]] = Counter()
    differing = impossible = abandoned = 0
    for seed in count(options.seed):
        if compared.total() >= options.rounds:
            break
        sizes = next(sizes for every, sizes in FIELDS if seed % every == 0)
        for state in varied_rounds(seed, *sizes):
            ours = our_boards(state)
            try:
                with time_limit(GACRUX_SECONDS):
                    theirs = gacrux_call(state)()
            except OutOfTime:
                abandoned += 1
                break
            compared[sizes] += 1
            impossible += ours is None and theirs is None
            if ours != theirs:
                differing += 1
                name = f"seed-{seed}-round-{state.next_round}"
                print(f"{name}: {len(state.players)} players, {state.total_rounds} rounds")
                print("  only here:  ", sorted((ours or set()) - (theirs or set())))
                print("  only gacrux:", sorted((theirs or set()) - (ours or set())), flush=True)
                if options.save:
                    (options.save / f"{name}.trf").write_bytes(as_trf(state))
    for (smallest, largest), rounds in sorted(compared.items()):
        print(f"{rounds} rounds of {smallest} to {largest} players")
    print(f"{differing} of {compared.total()} differ; both find no legal pairing for {impossible}")
    print(f"{abandoned} events were left at a round that took gacrux over {GACRUX_SECONDS} s")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())
