PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/app-installed
	$(BIN)/streamlit run app.py

test: .venv/tools-installed
	$(BIN)/pytest

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

.venv/app-installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/tools-installed: .venv/app-installed requirements-dev.txt
	$(BIN)/pip install -r requirements-dev.txt
	touch $@
