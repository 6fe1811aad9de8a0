PYTHON ?= python3
BIN := .venv/bin

.PHONY: test-gpu bench-gpu run test lint bench

run: .venv/app-installed
	$(BIN)/streamlit run app.py

test: .venv/tools-installed
	$(BIN)/pytest

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# These two use the Python that is there: a CUDA machine has its own build of torch.
test-gpu:
	$(PYTHON) -m pytest -m gpu tests/gpu

bench-gpu:
	$(PYTHON) -m benchmarks.gpu

bench: .venv/tools-installed .peers
	for part in postprocess boxes features loading sweep commands page drawing tour crowd; do $(BIN)/python -m benchmarks.$$part || exit; done

.peers: benchmarks/peers.txt | .venv/tools-installed
	$(BIN)/pip install --upgrade --no-deps --target .peers -r $<
	touch $@

.venv/app-installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/tools-installed: .venv/app-installed requirements-dev.txt
	$(BIN)/pip install -r requirements-dev.txt
	touch $@
