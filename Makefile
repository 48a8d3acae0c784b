PYTHON ?= python3
COMMIT ?= HEAD
BIN := .venv/bin
# Each worker has a core, so NumPy's own threads would only get in the way.
# The tests start hundreds of processes, and without cached bytecode each would compile the site.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 2 --dist worksteal
MANAGE := TENK_DATA_DIR=.mypy_cache/data $(BIN)/python manage.py
TEMPLATES := $(shell find templates -name '*.html' -o -name '*.jinja')

.PHONY: run lan share dev test test-slow lint lint-static messages bench release

run: .venv/installed
	@$(BIN)/python manage.py serve $(ARGS)

lan: .venv/installed
	@$(BIN)/python manage.py serve --lan $(ARGS)

share: .venv/installed
	@$(BIN)/python manage.py serve --share $(ARGS)

# Starts again whenever a file is saved. Its games are its own, in data/ unless TENK_DATA_DIR is set.
dev: .venv/installed-dev
	@TENK_DATA_DIR="$${TENK_DATA_DIR:-data}" DJANGO_SETTINGS_MODULE=tenk_site.dev_settings \
		$(BIN)/python -m watchfiles --verbosity warning \
		"$(BIN)/python manage.py serve --no-browser $(ARGS)" games templates tenk_site

test: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)
	@echo "Left out: tests that need other programs, many servers or long computing. Run: make test-slow"

test-slow: .venv/installed-dev
	$(PYTEST) -m slow $(ARGS)

# mypy loads the settings, which would otherwise make a data folder in the user's home.
lint: .venv/installed-dev lint-static
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	TENK_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/djhtml --check --tabwidth 2 $(TEMPLATES)
	@! LC_ALL=C.UTF-8 grep -HnE '^.{161}' $(TEMPLATES) || { echo "Lines past 160 characters."; exit 1; }

# The styles and scripts. Only this needs Node; `npm run format` mends their layout.
lint-static: node_modules/installed
	npm run --silent check

# Needs GNU gettext. The compiled catalogues are committed, so that hosts do not.
messages: .venv/installed
	$(MANAGE) makemessages --all --extension html,jinja,py --ignore tests --add-location file --no-obsolete
	$(MANAGE) compilemessages --ignore .venv

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

release: .venv/installed-dev
	$(BIN)/python -m tests.releases $(COMMIT)

node_modules/installed: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/pip
	@echo "Installing what the game needs. This takes a minute, the first time only."
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/installed-dev: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@ .venv/installed
