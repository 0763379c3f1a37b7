"""Comparing what is shown today with what a release stored."""


def as_far_as(known, given):
    """`given`, without the fields that have been added since."""
    if isinstance(known, dict) and isinstance(given, dict):
        return {name: as_far_as(known[name], given[name]) for name in known}
    if isinstance(known, list) and isinstance(given, list) and len(known) == len(given):
        return list(map(as_far_as, known, given))
    return given
