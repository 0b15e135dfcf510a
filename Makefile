PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
BUILD := _build
SPHINX := $(BIN)/sphinx-build -c . docs -W -n
LOCK := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11 pyproject.toml

export PYTHONPATH := $(CURDIR)/src
# The course's matrices are small: BLAS threads only cost time and reorder sums.
export OPENBLAS_NUM_THREADS := 1
export OMP_NUM_THREADS := 1

need = @command -v $(1) >/dev/null || { echo "Missing prerequisite: $(2)." >&2; exit 1; }

.PHONY: help setup html draft serve doctest lint test check pdf bench cutest lock clean
.DEFAULT_GOAL := help

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' Makefile

setup: .venv/installed .venv/wasm/installed node_modules/installed ## Install the pinned dependencies (the other commands do it too)

.venv/installed: requirements.txt
	@$(PYTHON) -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Missing prerequisite: Python 3.11 or later, with its venv module." >&2; exit 1; }
	$(call need,npm,npm (it comes with Node.js))
	@test -x $(BIN)/uv || { $(PYTHON) -m venv .venv \
		&& $(BIN)/pip install --quiet "$$(grep -o '^uv==[0-9.]*' requirements.txt)"; }
	$(BIN)/uv pip sync --quiet --python $(BIN)/python --compile-bytecode requirements.txt
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --no-build-isolation --editable .
	@touch $@

.venv/wasm/installed: requirements-wasm.txt | .venv/installed
	rm -rf $(@D)
	$(BIN)/pip download --quiet --disable-pip-version-check --no-deps --require-hashes --only-binary :all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --requirement $< --dest $(@D)
	@touch $@

.venv/cutest/installed: requirements-cutest.txt | .venv/installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	$(BIN)/uv pip sync --quiet --python $(@D)/bin/python $<
	@touch $@

node_modules/installed: package-lock.json
	$(call need,npm,npm (it comes with Node.js))
	npm ci --loglevel=error
	@touch $@

html: setup ## Build the site into _build/html
	$(SPHINX) $(BUILD)/html -b html -d $(BUILD)/doctrees

pdf: setup ## Typeset the books and sheets into _build/pdf; the next `make html` links to them
	$(call need,xelatex,XeLaTeX (xelatex))
	$(call need,latexmk,latexmk)
	$(SPHINX) $(BUILD)/pdf -b pdf -d $(BUILD)/doctrees
	$(BIN)/python -m coursekit.outputs.pdf $(BUILD)/pdf

draft: setup ## Build and doctest a few pages into _build/draft: make draft ONLY="04 05"
	$(SPHINX) $(BUILD)/draft -b html -d $(BUILD)/draft-doctrees -q -D draft_only="$(ONLY)"
	$(SPHINX) $(BUILD)/draft-doctest -b doctest -d $(BUILD)/draft-doctrees -q -a -D draft_only="$(ONLY)"

serve: setup ## Serve the site, and rebuild and reload it on each save (ONLY="04" narrows it)
	$(BIN)/sphinx-autobuild -c . docs $(BUILD)/$(if $(ONLY),draft,html) -W -n \
		-d $(BUILD)/$(if $(ONLY),draft-)doctrees -D draft_only="$(ONLY)" --port $(PORT) \
		--watch src --watch gallery --ignore docs/galerie --re-ignore __pycache__

doctest: setup ## Check every pinned answer
	$(SPHINX) $(BUILD)/doctest -b doctest -d $(BUILD)/doctrees -a

lint: setup ## Run ruff, mypy and ESLint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint .

test: lint doctest ## Run the linters, the doctests and pytest
	$(BIN)/pytest -q -n 2 --ignore tests/system

check: pdf ## Run the checks that need R, TeX, Chromium, Firefox and WebKit
	$(call need,Rscript,R (Rscript))
	@$(MAKE) --no-print-directory html
	$(BIN)/pytest -q -n 2 tests/system

bench: setup ## Measure thalweg's speed and reliability against SciPy, and profile the build
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/reliability.py
	$(BIN)/python benchmarks/build.py

cutest: .venv/cutest/installed ## Compare thalweg and SciPy on the CUTEst problems (ARGS="--help" lists the options)
	.venv/cutest/bin/python -m benchmarks.cutest $(ARGS)

lock: ## Pin the dependencies of pyproject.toml in requirements.txt and requirements-cutest.txt
	$(LOCK) --group site --group checks --output-file requirements.txt
	$(LOCK) --group cutest --constraints requirements.txt --no-annotate --output-file requirements-cutest.txt

clean: ## Delete everything that was built
	rm -rf $(BUILD) docs/galerie
