"""Claims, the domains they are checked on, and reports. docs/claims.md is the reference."""

from exactgeom.claims.case import Case
from exactgeom.claims.claim import Claim, Step
from exactgeom.claims.counterexample import Counterexample
from exactgeom.claims.cubes import CubeSubsets
from exactgeom.claims.domain import Cases, Domain
from exactgeom.claims.grid import Grid
from exactgeom.claims.report import Report
from exactgeom.claims.search import Search

__all__ = [
    "Case",
    "Cases",
    "Claim",
    "Counterexample",
    "CubeSubsets",
    "Domain",
    "Grid",
    "Report",
    "Search",
    "Step",
]
