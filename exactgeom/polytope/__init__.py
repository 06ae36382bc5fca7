"""Convex hulls, the networks that they define, and their symmetries."""

from exactgeom.polytope.bounds import mcmullen_bound
from exactgeom.polytope.designs import (
    complement_network,
    facet_network,
    smallest_network,
    split_network,
)
from exactgeom.polytope.halfspaces import Halfspaces
from exactgeom.polytope.hulls import Hull, hull
from exactgeom.polytope.membership import Membership, in_hull
from exactgeom.polytope.networks import Network, NetworkCheck

__all__ = [
    "Halfspaces",
    "Hull",
    "Membership",
    "Network",
    "NetworkCheck",
    "complement_network",
    "facet_network",
    "hull",
    "in_hull",
    "mcmullen_bound",
    "smallest_network",
    "split_network",
]
