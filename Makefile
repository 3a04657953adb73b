PYTHON ?= python3
HOST ?= 0.0.0.0
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --dist worksteal

# Or every process that a test starts would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-fast lint bench screenshots translations migration release-fixture check-container
.PHONY: check-lowest check-newest check-wheels

run: .venv/installed
	@$(BIN)/beastander serve --host $(HOST) --port $(PORT)

test: lint
	@scripts/install-test-tools $(BIN)/python
	$(PYTEST) --numprocesses auto --maxprocesses 4 $(ARGS)

# Four on two cores too, since many of these tests wait for a server.
test-fast: .venv/installed-dev
	$(PYTEST) --numprocesses 4 --database=sqlite -m "not browser" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.site $(PARTS)

screenshots: .venv/installed-dev
	$(BIN)/python -m scripts.screenshots

check-container: .venv/installed-dev
	$(BIN)/pytest tests/packaging/check_container.py

check-lowest check-newest check-wheels: .venv/installed-dev
	$(BIN)/pytest tests/packaging/check_dependencies.py -k $(@:check-%=%) $(ARGS)

translations: .venv/installed-dev
	$(BIN)/python -m scripts.translations $(NEW)

migration: .venv/installed-dev
	$(BIN)/python -m migrations.new "$(NAME)"
	$(BIN)/ruff format migrations

release-fixture: .venv/installed-dev
	$(BIN)/python -m tests.db.record_release

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev,postgresql]'
	@touch $@ .venv/installed
