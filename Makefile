# Each target sets up all that it needs, in .venv. Choose another interpreter with `make demo PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin
SHELL := bash
PIP := set -o pipefail; $(BIN)/python -m pip install --disable-pip-version-check
# A dot for each package, in place of pip's hundreds of lines. Its errors still show.
DOTS := while read -r word _; do [ "$$word" != Collecting ] || printf .; done; echo

.PHONY: demo test lint bench

demo: .venv/installed
	@$(BIN)/clara demo $(ARGS)

test: .venv/installed-dev
	@$(BIN)/python -m compileall -q clara tests  # many tests start a process, which may not be allowed to cache this
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

# pip is the last thing that venv makes, so a half-made environment is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Clara needs Python 3.11 or newer: name one, as in `make demo PYTHON=python3.12`.")'
	@echo "Making .venv"
	@$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing Clara into .venv. The first time takes a minute or two."
	@$(PIP) --no-compile -e . | { $(DOTS); }
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing Clara and her checks into .venv. The first time takes a minute or two."
	@$(PIP) -e '.[dev]' | { $(DOTS); }
	@touch $@ .venv/installed
