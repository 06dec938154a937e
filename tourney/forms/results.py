from django import forms
from django.http import QueryDict

from pairing.state import Result
from tourney import limits
from tourney.models import Game
from tourney.presets import Scores
from tourney.wording import result_phrase

USUAL_RESULTS = [
    Result.FIRST_WINS,
    Result.DRAW,
    Result.SECOND_WINS,
    Result.FIRST_BY_FORFEIT,
    Result.SECOND_BY_FORFEIT,
    Result.DOUBLE_FORFEIT,
    Result.PENDING,
]
MOST_GAMES = 9


class ResultForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        names = ("result", "first_score", "second_score", "drawn_games")
        initial = {name: getattr(game, name) for name in names} | {"seen": game.result_version}
        super().__init__(data, initial=initial)
        self.kind = game.round.event.preset.scores
        results = dict.fromkeys([*USUAL_RESULTS, Result(game.result)])
        self.fields["result"] = forms.TypedChoiceField(
            choices=[(each, result_phrase(each, game.first, game.second)) for each in results],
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

    def _add_number(self, name: str, label: str, most: int) -> None:
        self.fields[name] = forms.IntegerField(
            label=label, required=False, min_value=0, max_value=most
        )

    def clean(self) -> None:
        data = self.cleaned_data
        first, second = data.get("first_score"), data.get("second_score")
        data["scores"], data["drawn_games"] = None, data.get("drawn_games") or 0
        if self.errors or data["result"] is Result.PENDING or (first is None and second is None):
            data["drawn_games"] = 0
            return
        if first is None or second is None:
            raise forms.ValidationError("Give both scores, or neither.")
        data["scores"] = first, second
        by_games = {1: Result.FIRST_WINS, 0: Result.DRAW, -1: Result.SECOND_WINS}
        implied = by_games[(first > second) - (first < second)]
        if self.kind is Scores.GAMES and data["result"] in set(by_games.values()) - {implied}:
            raise forms.ValidationError(f"Games of {first}–{second} do not fit that result.")
