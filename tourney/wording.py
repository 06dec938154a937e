"""Results and outcomes in the words that people use."""

from pairing.state import OUTCOMES, Outcome, Result
from tourney.models import Verdict

OUTCOME_LABELS = {
    Outcome.WIN: "Won",
    Outcome.DRAW: "Drew",
    Outcome.LOSS: "Lost",
    Outcome.FORFEIT_WIN: "Won by forfeit",
    Outcome.FORFEIT_LOSS: "Forfeited",
    Outcome.PENDING: "Playing",
    Outcome.ALLOCATED_BYE: "Bye",
    Outcome.FULL_BYE: "Full-point bye",
    Outcome.HALF_BYE: "Half-point bye",
    Outcome.ZERO_BYE: "Zero-point bye",
    Outcome.ABSENT: "Absent",
    Outcome.NOT_ENTERED: "Not yet entered",
}

CROSSTABLE_MARKS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "½",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "−",
    Outcome.PENDING: "",
    Outcome.ALLOCATED_BYE: "bye",
    Outcome.FULL_BYE: "1 bye",
    Outcome.HALF_BYE: "½ bye",
    Outcome.ZERO_BYE: "0 bye",
    Outcome.ABSENT: "–",
    Outcome.NOT_ENTERED: "–",
}

NO_RESULT = "No result"

_RESULT_PHRASES = {
    Result.PENDING: NO_RESULT,
    Result.FIRST_WINS: "{first} wins",
    Result.DRAW: "Draw",
    Result.SECOND_WINS: "{second} wins",
    Result.FIRST_BY_FORFEIT: "{first} wins by forfeit",
    Result.SECOND_BY_FORFEIT: "{second} wins by forfeit",
    Result.DOUBLE_FORFEIT: "Both forfeit",
    Result.BOTH_LOSE: "Both lose",
    Result.FIRST_HALF: "{first} draws, {second} loses",
    Result.SECOND_HALF: "{second} draws, {first} loses",
    Result.BOTH_WIN: "Both win",
    Result.WIN_AND_DRAW: "{first} wins, {second} draws",
    Result.DRAW_AND_WIN: "{second} wins, {first} draws",
}


def result_phrase(
    result: Result, first: object, second: object, scores: tuple[int, int] | None = None
) -> str:
    """Such as “Ana wins, 120–40”."""
    phrase = _RESULT_PHRASES[result].format(first=first, second=second)
    return f"{phrase}, {scores[0]}–{scores[1]}" if scores else phrase


def own_result(result: Result, scores: tuple[int, int] | None, *, is_first: bool) -> str:
    """Such as “I won” or “Lost 1–2”."""
    outcome = OUTCOMES[result][not is_first]
    if scores:
        return f"{OUTCOME_LABELS[outcome]} {scores[not is_first]}–{scores[is_first]}"
    return {Outcome.WIN: "I won", Outcome.DRAW: "Draw", Outcome.LOSS: "I lost"}[outcome]


def verdict_phrase(verdict: Verdict, first: object, second: object) -> str:
    phrase = result_phrase(verdict.result, first, second, verdict.scores)
    if verdict.drawn_games:
        phrase += f"–{verdict.drawn_games}"
    return phrase + ", on time" * verdict.went_to_time + ", provisional" * verdict.is_provisional
