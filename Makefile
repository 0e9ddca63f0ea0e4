# make run     serve the site; options go in ARGS, as in: make run ARGS="--port 8080"
# make test    run the tests; ARGS goes to pytest
# make check   lint, formatting, types, import layers and missing migrations

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check

run: .venv/requirements.installed
	@$(BIN)/python manage.py serve $(ARGS)

test: .venv/requirements-dev.installed
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile \
		--no-loadscope-reorder $(ARGS)

check: .venv/requirements-dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py check --settings rules.tests.settings --fail-level WARNING
	$(BIN)/python manage.py makemigrations --settings rules.tests.settings --check --dry-run

.venv/%.installed: %.txt requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check --quiet --requirement $<
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Errata needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
