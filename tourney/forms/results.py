from typing import Any

from django import forms
from django.http import QueryDict

from pairing.state import Result
from tourney import limits
from tourney.forms.fields import LineField
from tourney.models import Event, Game, Verdict
from tourney.presets import BY_PLAY, Scores
from tourney.queries.games import game_at, is_correction
from tourney.text import listed
from tourney.wording import result_phrase

BY_STAFF = [
    Result.FIRST_BY_FORFEIT,
    Result.SECOND_BY_FORFEIT,
    Result.DOUBLE_FORFEIT,
    Result.PENDING,
]
MOST_GAMES = 9


def _implied_by(scores: tuple[int, int]) -> Result:
    return BY_PLAY[(scores[0] > scores[1]) - (scores[0] < scores[1])]


def _check_games(verdict: Verdict, kind: Scores) -> None:
    result, scores = verdict.result, verdict.scores
    if kind is Scores.GAMES and scores and result in set(BY_PLAY.values()) - {_implied_by(scores)}:
        raise forms.ValidationError(f"Games of {scores[0]}–{scores[1]} do not fit that result.")


def _winner_scored_less(verdict: Verdict) -> bool:
    decisive = {Result.FIRST_WINS, Result.SECOND_WINS}
    return bool(verdict.scores and {verdict.result, _implied_by(verdict.scores)} == decisive)


class ReportForm(forms.Form):
    """A result as a player can give it."""

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.kind = game.round.event.preset.scores
        results = filter(game.can_end, self.results(game))
        self.fields["result"] = forms.TypedChoiceField(
            choices=[(each, result_phrase(each, *game.players)) for each in results],
            coerce=Result,
            widget=forms.RadioSelect,
        )
        if self.kind is Scores.POINTS:
            self._add_number("first_score", f"Score of {game.first}", limits.POINTS)
            self._add_number("second_score", f"Score of {game.second}", limits.POINTS)
        elif self.kind is Scores.GAMES:
            self._add_number("first_score", f"Games won by {game.first}", MOST_GAMES)
            self._add_number("second_score", f"Games won by {game.second}", MOST_GAMES)
            self._add_number("drawn_games", "Games drawn", MOST_GAMES)

    def results(self, game: Game) -> list[Result]:
        return list(BY_PLAY.values())

    def _add_number(self, name: str, label: str, most: int) -> None:
        self.fields[name] = forms.IntegerField(
            label=label, required=False, min_value=0, max_value=most
        )

    def clean(self) -> None:
        if self.errors:
            return
        given = [
            self.cleaned_data.get(name) is not None for name in ("first_score", "second_score")
        ]
        if sum(given) == 1:
            raise forms.ValidationError("Give both scores, or neither.")
        _check_games(self.verdict(), self.kind)

    def verdict(self) -> Verdict:
        data = self.cleaned_data
        if data["result"] is Result.PENDING:
            return Verdict(Result.PENDING)
        has_scores = data.get("first_score") is not None
        return Verdict(
            data["result"],
            (data["first_score"], data["second_score"]) if has_scores else None,
            (data.get("drawn_games") or 0) if has_scores else 0,
            data.get("went_to_time", False),
            data.get("is_provisional", False),
        )


class ResultForm(ReportForm):
    """All that the staff can say of a game. `confirmed` holds the verdict that was queried."""

    seen = forms.CharField(widget=forms.HiddenInput)
    confirmed = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        super().__init__(game, data)
        if game.round.ends_at:
            self.fields["went_to_time"] = forms.BooleanField(required=False)
        self.fields["is_provisional"] = forms.BooleanField(
            label="Provisional",
            required=False,
            help_text="It counts for pairing, and stays flagged until it is replaced.",
        )
        self.initial = {name: getattr(game, name, None) for name in self.fields}
        self.initial["seen"] = game.version
        if is_correction(game):
            self.fields["reason"] = LineField(
                max_length=limits.REASON_LENGTH, help_text="It goes in the log."
            )

    def results(self, game: Game) -> list[Result]:
        return list(dict.fromkeys([*BY_PLAY.values(), *BY_STAFF, Result(game.result)]))

    def is_confirmed(self) -> bool:
        """Says no the first time that a verdict is sent, and yes if it is sent again."""
        mark = str(tuple(self.verdict()))
        self.resend_with(confirmed=mark)
        return bool(self.cleaned_data["confirmed"] == mark)

    def winner_scored_less(self) -> bool:
        return _winner_scored_less(self.verdict())

    def resend_with(self, **hidden: Any) -> None:
        self.data = {name: self.data[name] for name in self.data} | hidden


class SlipForm(forms.Form):
    """One line from a result slip: the table, the result's key, and both scores if wanted."""

    slip = LineField(
        max_length=40, widget=forms.TextInput({"autofocus": True, "autocomplete": "off"})
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    round = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, event: Event, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"round": event.current_round and event.current_round.pk})
        self.event = event
        self.fields["slip"].label = f"{event.preset.place.capitalize()} and result"

    def clean_slip(self) -> tuple[Game, Verdict]:
        preset = self.event.preset
        words: list[str] = self.cleaned_data["slip"].split()
        table, key, scores = words[0], "".join(words[1:2]), words[2:]
        choice = next((c for c in preset.quick_results if key.lower() in set(c.keys)), None)
        if (
            choice is None
            or not all(map(_is_number, [table, *scores]))
            or len(scores) not in {0, 2}
        ):
            keys = listed([each.keys[0] for each in preset.quick_results])
            raise forms.ValidationError(f"Type the {preset.place}, a space, and one of {keys}.")
        if scores and preset.scores is not Scores.POINTS:
            raise forms.ValidationError("This event takes no scores after the result.")
        verdict = Verdict(
            choice.result, (int(scores[0]), int(scores[1])) if scores else choice.scores
        )
        if _winner_scored_less(verdict):
            raise forms.ValidationError(
                "The winner has the lower score. If that is right, enter it by the game's pencil."
            )
        return self._game_at(int(table)), verdict

    def clean(self) -> None:
        """A slip of one round, sent again or late, must not become a result of the next."""
        if not self.errors and self.cleaned_data["round"] != self.initial["round"]:
            self.resend_with(seen="")
            raise forms.ValidationError(
                f"{self.event.current_round} has begun since this page was opened. If the slip "
                "belongs to it, send it again."
            )

    def resend_with(self, *, seen: str) -> None:
        self.data = {"slip": self.data["slip"], "seen": seen, "round": self.initial["round"]}

    def _game_at(self, table: int) -> Game:
        current = self.event.current_round
        game = game_at(current, table) if current else None
        if game is None:
            raise forms.ValidationError(f"Nobody plays at {self.event.preset.place} {table}.")
        return game


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and int(text) <= limits.POINTS
