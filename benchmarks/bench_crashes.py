"""`kill -9` at random moments, 100 times. Any loss stops the run with a failed assertion."""

import contextlib
import io
import random

from tests.support.crashes import WORKS, Crashes
from tests.support.days import event_day

KILLS_OF_EACH_WORK = 10
OUTCOMES = {
    "undone": "left no trace",
    "unconfirmed": "saved whole but unanswered",
    "confirmed": "confirmed and kept",
}


def main() -> None:
    for mode in ("laptop", "server"):
        chance = random.Random(mode)
        works = list(WORKS * KILLS_OF_EACH_WORK)
        chance.shuffle(works)
        with contextlib.redirect_stdout(io.StringIO()), event_day(mode) as day:
            crashes = Crashes(day, chance)
            for work in works:
                crashes.crash(work)
            sent = day.mails("sent")
        print(f"{mode}: {len(works)} kills, nothing lost")
        for work in WORKS:
            counts = (f"{crashes.outcomes[work, key]} {text}" for key, text in OUTCOMES.items())
            if work != "mail":
                print(f"  {work:<7} {', '.join(counts)}")
        print(
            f"  mail    {sent.total()} sent, {crashes.in_flight.total()} in flight at a kill, "
            f"{(day.delivered - sent).total()} extra copies",
            flush=True,
        )
