PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: prove proofs test lint notebooks

prove: $(VENV)/.base
	$(BIN)/exactgeom prove

proofs: $(VENV)/.base
	$(BIN)/exactgeom prove --write proofs

# One BLAS thread for each test process, so that they do not fight over the cores.
test: $(VENV)/.test
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4

lint: $(VENV)/.lint $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

notebooks: $(VENV)/.notebooks
	$(BIN)/jupyter lab notebooks

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.notebooks: $(VENV)/.%: $(VENV)/.base
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
