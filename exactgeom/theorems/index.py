"""The whole catalogue, in reading order."""

from difflib import get_close_matches

from exactgeom.core.errors import InputError
from exactgeom.core.rationals import quote
from exactgeom.theorems import (
    chains,
    cone_criterion,
    corollaries,
    counting,
    cube_hulls,
    facet_counts,
    general_criterion,
    hull_networks,
    norms,
    separability,
    vc_dimension,
)
from exactgeom.theorems.entry import Entry

PARTS = {
    "Legenstein and Maass": [
        vc_dimension.GROUP,
        chains.GROUP,
        cone_criterion.GROUP,
        corollaries.GROUP,
        norms.GROUP,
    ],
    "Beyond the first paper": [general_criterion.GROUP, counting.GROUP],
    "Budinich and Milotti": [
        cube_hulls.GROUP,
        hull_networks.GROUP,
        facet_counts.GROUP,
        separability.GROUP,
    ],
}
GROUPS = [group for groups in PARTS.values() for group in groups]
ENTRIES = {entry.claim.id: entry for group in GROUPS for entry in group.entries}


def find_entry(name: str) -> Entry:
    """The entry with this id."""
    if name not in ENTRIES:
        near = " or ".join(get_close_matches(name[:100], ENTRIES, n=2))
        hint = f"did you mean {near}? " if near else ""
        raise InputError(
            f"there is no claim {quote(name)}; {hint}`exactgeom prove --list` shows every id"
        )
    return ENTRIES[name]
