"""Which types of event come before which, by the schema's `follows`."""

from functools import cache

from kb.schema import Schema


def forerunners_of(schema: Schema) -> dict[str, tuple[str, ...]]:
    """For each type, all that come before it, directly or through others."""
    return _closure(tuple([(name, kind.follows) for name, kind in schema.types.items() if kind.follows]))


@cache
def _closure(follows: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, tuple[str, ...]]:
    earlier = {name: set(kinds) for name, kinds in follows}
    for through in earlier:
        for kinds in earlier.values():
            if through in kinds:
                kinds |= earlier[through]
    return {name: tuple(sorted(kinds - {name})) for name, kinds in earlier.items()}
