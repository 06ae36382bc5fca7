"""`check`, and the catalogue of the two papers' claims. proofs/ presents the catalogue."""

from exactgeom.theorems.checking import catalogue, check

__all__ = ["catalogue", "check"]
