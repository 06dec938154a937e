from pairing.go.ranks import level
from pairing.go.rules import suggest_bar
from pairing.state import Player
from tourney.models import Event


def suggested_bar(event: Event, floor: str) -> str:
    strengths = event.players.active().values_list("rating", "go_rank")
    players = [Player(0, rating=rating, rank=rank) for rating, rank in strengths]
    return max(suggest_bar(players, event.total_rounds), floor, key=level)
