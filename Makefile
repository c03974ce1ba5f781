VENV ?= .venv
PYTHON ?= python$(shell cat .python-version)
export PATH := $(abspath $(VENV))/bin:$(PATH)
export DO_NOT_TRACK := 1

.PHONY: demo test test-integration lint lint-python lint-sql

demo: $(VENV)/.base
	dbt build
	dbt-demographics show
	dbt-demographics report

test: lint
	pytest -n 2 -m "not integration"

test-integration: $(VENV)/.dev $(VENV)/.spark $(VENV)/.text
	pytest -n 2 -m integration

lint: $(VENV)/.dev
	$(MAKE) --no-print-directory --jobs 2 lint-python lint-sql

lint-python: $(VENV)/.dev
	ruff check .
	ruff format --check .
	mypy

# sqlfluff compiles the models, and some of them query the warehouse to do so.
lint-sql: $(VENV)/.dev
	mkdir -p target && rm -f target/lint.duckdb
	DEMOGRAPHICS_WAREHOUSE=target/lint.duckdb dbt build --quiet
	DEMOGRAPHICS_WAREHOUSE=target/lint.duckdb sqlfluff lint models tests

$(VENV)/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet -c constraints.txt -e .
	touch $@

$(VENV)/.dev $(VENV)/.spark $(VENV)/.text: $(VENV)/.%: $(VENV)/.base
	$(VENV)/bin/pip install --quiet -c constraints.txt -e ".[$*]"
	touch $@
