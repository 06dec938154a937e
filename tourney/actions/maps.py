"""Maps, and the tables that they are set up on."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice

from tourney import limits
from tourney.actions.writing import RefusedError, log, refetch, wake_everyone, writing
from tourney.models import Event, Happening, Map, Organiser, Table
from tourney.text import folded, listed


def add_maps(event: Event, wanted: Sequence[tuple[str, int]], *, by: Organiser | None) -> None:
    """Add each name, set up on that many tables."""
    with writing(event) as event:
        names = [name for name, _ in wanted]
        _refuse_repeated_names([*event.maps.values_list("name", flat=True), *names], "names")
        numbers = _free_table_numbers(event, sum(tables for _, tables in wanted))
        maps = Map.objects.bulk_create(Map(event=event, name=name) for name in names)
        Table.objects.bulk_create(
            Table(event=event, map=map_, number=number)
            for map_, (_, tables) in zip(maps, wanted, strict=True)
            for number in islice(numbers, tables)
        )
        log(event, by, Happening.MAPS_ADDED, maps=listed(names))


def change_map(
    map_: Map,
    *,
    name: str,
    is_active: bool,
    table_count: int,
    streaming: Collection[int],
    out_of_use: Collection[int] = (),
    by: Organiser | None,
) -> None:
    """`streaming` and `out_of_use` hold numbers of the map's tables."""
    with writing(map_.event) as event:
        map_ = refetch(event.maps, map_)
        others = event.maps.exclude(pk=map_.pk).values_list("name", flat=True)
        _refuse_repeated_names([*others, name], "name")
        before = _describe(map_)
        if name != map_.name:
            wake_everyone(event)
        map_.name, map_.is_active = name, is_active
        map_.save(update_fields=["name", "is_active"])
        numbers = list(map_.tables.values_list("number", flat=True))
        map_.tables.filter(number__in=numbers[table_count:]).delete()
        Table.objects.bulk_create(
            Table(event=event, map=map_, number=number)
            for number in _free_table_numbers(event, max(table_count - len(numbers), 0))
        )
        map_.tables.update(is_streaming=False, is_active=True)
        map_.tables.filter(number__in=out_of_use).update(is_active=False)
        map_.tables.filter(number__in=streaming).update(is_streaming=True)
        log(event, by, Happening.MAP_CHANGED, before=before, after=_describe(map_))


def remove_map(map_: Map, *, by: Organiser) -> None:
    with writing(map_.event) as event:
        map_ = refetch(event.maps, map_)
        if map_.games.exists():
            raise RefusedError(f"{map_} has been given out in a round. Make it inactive instead.")
        log(event, by, Happening.MAP_REMOVED, map=_describe(map_))
        map_.delete()


def _refuse_repeated_names(names: Sequence[str], field: str) -> None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            raise RefusedError(
                f"“{name}” would be in the list twice. To set one map up again, give it more "
                "tables.",
                field,
            )
        seen.add(folded(name))


def _free_table_numbers(event: Event, needed: int) -> Iterator[int]:
    taken = set(event.tables.values_list("number", flat=True))
    if len(taken) + needed > limits.TABLES:
        raise RefusedError(f"An event can have at most {limits.TABLES:,} tables.")
    return islice((number for number in count(1) if number not in taken), needed)


def _describe(map_: Map) -> str:
    tables = [
        f"{table.number}{' streamed' * table.is_streaming}{' out of use' * (not table.is_active)}"
        for table in map_.tables.all()
    ]
    return f"{map_} ({'active' if map_.is_active else 'inactive'}; tables {listed(tables)})"
