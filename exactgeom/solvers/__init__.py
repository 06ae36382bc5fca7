"""Exact linear algebra, feasibility, the PPL adapter and the compiled kernels."""
