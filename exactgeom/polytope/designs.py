"""The networks of Budinich and Milotti for a set of cube vertices."""

import numpy as np

from exactgeom.core.budget import Budget
from exactgeom.core.errors import InputError
from exactgeom.core.points import PointsLike, as_points
from exactgeom.core.wording import counted
from exactgeom.polytope.arguments import whole_number
from exactgeom.polytope.cube import decode, membership_table, require_cube_vertices
from exactgeom.polytope.hulls import hull
from exactgeom.polytope.networks import Network


def facet_network(
    points: PointsLike, *, time_limit: float | None = None, progress: bool | None = None
) -> Network:
    """`hull(points).network()`."""
    return hull(points, time_limit=time_limit, progress=progress).network()


def complement_network(
    points: PointsLike, *, time_limit: float | None = None, progress: bool | None = None
) -> Network:
    """The facet network of all the other cube vertices, with its output negated."""
    with Budget("building the network", time_limit, progress):
        points = as_points(points)
        require_cube_vertices(points)
        others = decode(np.flatnonzero(~membership_table(points)), points.n)
        return Network(points, hull(others).network().groups, negated=True)


def split_network(
    points: PointsLike,
    k: int | None = None,
    *,
    time_limit: float | None = None,
    progress: bool | None = None,
) -> Network:
    """The OR of the facet networks of k parts of nearly equal size."""
    with Budget("building the network", time_limit, progress):
        points = as_points(points)
        require_cube_vertices(points)
        distinct = np.unique(points.numerators, axis=0)
        if k is None:
            choices = range(1, max(len(distinct), 1) + 1)
            return min((split_network(points, k) for k in choices), key=lambda net: net.size)
        if whole_number(k, "k", 1) > max(len(distinct), 1):
            raise InputError(f"k is {k}, but there are {counted(len(distinct), 'distinct point')}")
        parts = np.array_split(distinct, k)
        return Network(points, tuple(hull(part).network().hidden for part in parts))


def smallest_network(
    points: PointsLike, *, time_limit: float | None = None, progress: bool | None = None
) -> Network:
    """The design with the fewest hidden neurons."""
    with Budget("building the network", time_limit, progress):
        return min(split_network(points), complement_network(points), key=lambda net: net.size)
