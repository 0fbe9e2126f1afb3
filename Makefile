PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
PORT ?= 8001

ifneq ($(wildcard ../shared/mirror),)
export MORPHOLENS_MIRROR ?= $(abspath ../shared/mirror)
endif

.PHONY: run test install benchmark

run: .venv/installed-core
	$(BIN)/morpholens build
	$(BIN)/morpholens-run
	$(BIN)/morpholens complexity --show datasets > /dev/null
	$(BIN)/morpholens complexity --show pca > /dev/null
	$(BIN)/morpholens serve --port $(PORT)

test: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

install: .venv/installed-all

benchmark: install
	$(BIN)/python benchmarks/everything.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed-core: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	$(BIN)/python -m compileall -q morpholens
	touch $@

.venv/installed-all: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[neural,pretrained,cluster,dev]'
	$(BIN)/python -m compileall -q morpholens
	touch $@ .venv/installed-core
