"""Why a McMahon round came out as it did."""

from pairing.standings.numbers import show
from pairing.systems.mcmahon.costs import Costs
from pairing.systems.mcmahon.entrants import Entrant
from pairing.systems.mcmahon.games import stones_between
from pairing.systems.protocol import Step

_SEEDING = {
    "fold": "The group is folded: its first meets its last, its second the last but one.",
    "slide": "The top half of the group meets the bottom half, in order.",
    "random": "The top half of the group meets the bottom half, at random.",
}


def notes(entrant: Entrant, other: Entrant, costs: Costs) -> tuple[str, ...]:
    """What is worth a remark about this player's game."""
    stones = stones_between(entrant, other, costs.rules)
    remarks = {
        f"paired down from {show(entrant.score)}": entrant.group > other.group,
        f"paired up from {show(entrant.score)}": entrant.group < other.group,
        "rematch: no round avoids one": other.id in entrant.met and entrant.place < other.place,
        "meets a clubmate": entrant.club == other.club != "" and entrant.place < other.place,
        f"takes {_handicap(stones)}": stones and entrant.level < other.level,
    }
    return tuple(remark for remark, applies in remarks.items() if applies)


def bye_note(entrant: Entrant, is_forced: bool) -> str:
    if is_forced:
        return "bye: keeps a forbidden pair apart"
    return "bye: volunteered" if entrant.volunteer else "bye: lowest score with the fewest byes"


def bye_steps(entrant: Entrant, is_forced: bool) -> list[Step]:
    volunteer = "Volunteered. " if entrant.volunteer else ""
    return [
        Step(
            "Bye",
            f"{volunteer}Score {show(entrant.score)}; byes so far: {entrant.byes}."
            + " With the bye elsewhere, a forbidden pair would have met." * is_forced,
            "The bye goes to any volunteer, then by fewest byes, then by lowest score.",
        )
    ]


def game_steps(entrant: Entrant, other: Entrant, costs: Costs) -> list[Step]:
    steps = [
        Step(
            "Score group",
            f"On {show(entrant.score)}, {_position(entrant, costs)}.",
            "A half point counts with the group below. A group's order is score, SOS, rating.",
        ),
        _opponent(entrant, other, costs),
    ]
    if other.id in entrant.met:
        rule = "A rematch is allowed only when every other round would have as many."
        steps.append(Step("Rematch", "These two have met before.", rule))
    if entrant.club == other.club != "":
        rule = "Clubmates are kept apart unless that costs a rematch or too wide a score gap."
        steps.append(Step("Club", "These two are clubmates.", rule))
    return [*steps, _colour(entrant, other, costs)]


def _position(entrant: Entrant, costs: Costs) -> str:
    size = len(costs.groups[entrant.group])
    return f"number {costs.positions[entrant.id] + 1} of {size} in the group on {entrant.group}"


def _opponent(entrant: Entrant, other: Entrant, costs: Costs) -> Step:
    meets = f"Meets {_position(other, costs)}."
    if entrant.group == other.group:
        yields = "That gives way to rematches, clubs and floats."
        return Step("Opponent", meets, f"{_SEEDING[costs.seeding]} {yields}")
    down = entrant.group > other.group
    source = costs.rules.float_down_from if down else costs.rules.float_up_from
    return Step(
        "Paired down" if down else "Paired up",
        f"{meets} Earlier floats: {entrant.floats_up} up and {entrant.floats_down} down.",
        "Someone floats when a group is odd or cannot pair within itself: for choice one who "
        f"floated the other way before, and then one from the {source} of the group.",
    )


def _colour(entrant: Entrant, other: Entrant, costs: Costs) -> Step:
    rules = costs.rules
    stones = stones_between(entrant, other, rules)
    komi = f"komi {rules.komi_with(stones):g}"
    if stones:
        side = "Black, taking" if entrant.level < other.level else "White, giving"
        return Step(
            "Handicap",
            f"{side} {_handicap(stones)}, with {komi}: {abs(entrant.level - other.level)} "
            "levels separate the two.",
            f"The handicap is the gap less {rules.handicap_reduction}, up to {rules.max_handicap}. "
            f"Nobody counts as stronger than {rules.no_handicap_from}.",
        )
    if entrant.balance == other.balance:
        text = "The colours were drawn by lot"
    else:
        text = f"{'White' if entrant.balance < other.balance else 'Black'}, to even out the colours"
    rule = "White goes to whoever has had it less often than Black, in even games."
    return Step("Colour", f"{text}. An even game, with {komi}.", rule)


def _handicap(stones: int) -> str:
    return "the first move" if stones == 1 else f"{stones} stones"
