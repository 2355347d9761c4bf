PYTHON ?= python3
BIN := .venv/bin
UV := $(or $(shell command -v uv),.uv/bin/uv)
INSTALL := $(UV) pip install --quiet --compile-bytecode --python $(BIN)/python
PROTOS := $(wildcard protos/dayi/v1/*.proto)
SERVICES := $(shell grep -l '^service ' $(PROTOS))
IMAGED := $(shell find cli gateway models protos runtime services -type f -not -path '*/__pycache__/*')
OUT ?= protos

.PHONY: run test test-release test-cluster lint protos bench

run: .venv/installed
	DAYI_HOME="$${DAYI_HOME:-.dayi}" $(BIN)/dayi serve examples --open

# Two workers, each with a thread for every core, would spend their time waiting on each other.
test test-release test-cluster: export OMP_NUM_THREADS = 1

test: .venv/installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-release: .venv/installed
	$(BIN)/pytest -m release --numprocesses 2 --dist worksteal

# The behaviour suite again, with each server as a cluster, and then what only a cluster can show.
test-cluster: .venv/installed .cluster/built
	$(BIN)/pytest --cluster -m 'not release' --numprocesses 2 --dist loadfile --no-loadscope-reorder tests/cluster tests/gateway
	$(BIN)/pytest -m cluster tests/cli tests/services

lint: .venv/installed node_modules/installed
	node_modules/.bin/eslint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint protos
	fresh=$$(mktemp -d) && $(MAKE) --silent protos OUT=$$fresh && \
		diff -r -x '*.proto' -x __init__.py -x __pycache__ $$fresh/dayi protos/dayi

protos: .venv/installed
	$(BIN)/python -m grpc_tools.protoc -I protos --python_out=$(OUT) --pyi_out=$(OUT) $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -I protos --grpc_python_out=$(OUT) $(SERVICES)

bench: HOMES ?= .dayi-bench
bench: .venv/peers
	$(BIN)/python benchmarks/speed.py $(DATA)/faq/banking77 --homes $(HOMES) --plot docs/images/speed.png
	$(BIN)/python benchmarks/help_centres.py $(DATA) --homes $(HOMES)
	$(BIN)/python benchmarks/help_speed.py $(DATA) --homes $(HOMES)
	$(BIN)/python benchmarks/document_speed.py $(DATA)/reading
	$(BIN)/python benchmarks/similarity.py $(DATA) indexing
	$(BIN)/python benchmarks/features.py $(DATA)
	$(BIN)/python benchmarks/many_bots.py $(DATA)/faq/clinc150
	$(BIN)/python benchmarks/operation.py $(DATA)/pairs/quora --entries 10000
	$(BIN)/python benchmarks/accuracy.py $(DATA) --homes $(HOMES)

# Haystack's FAISS store asks for NumPy 1, but runs on NumPy 2.
.venv/peers: .venv/installed
	$(INSTALL) --constraint constraints.txt --editable '.[bench]'
	$(INSTALL) --no-deps faiss-haystack
	touch $@

# uv finds the Python that .python-version names, or downloads it.
.venv/installed: pyproject.toml constraints.txt .python-version | $(UV)
	$(UV) venv --quiet --clear .venv
	$(INSTALL) --constraint constraints.txt --editable '.[dev]'
	touch $@

# From another folder, because in this one pyenv would insist on the Python that is still to be fetched.
.uv/bin/uv:
	cd / && $(PYTHON) -m venv "$(CURDIR)/.uv"
	.uv/bin/python -m pip install --quiet uv

node_modules/installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

.cluster/installed: tests/cluster/install
	tests/cluster/install .cluster
	touch $@

.cluster/built: .cluster/installed tests/cluster/build-image deploy/Dockerfile pyproject.toml constraints.txt $(IMAGED)
	tests/cluster/build-image .cluster/images
	touch $@
