# Every target sets up what it needs. `make help` lists them.

PYTHON ?= python3
OUT ?= public
BASE_URL ?=
ARGS ?=

# Your own records once there is one, and until then the examples.
RECORD := $(shell find -L content/reviews -type f ! -path '*/.*' 2>/dev/null \
	| grep -iE '\.(jsonl?|ndjson|txt)(\.gz)?$$' | head -n 1)
CONTENT ?= $(if $(RECORD),content,content/examples)

BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
DIGEST := $(BIN)/review-digest
ADDRESS := $(if $(BASE_URL),--base-url "$(BASE_URL)")

.PHONY: build serve check papers test lint bench clean help

build: .venv/with-program ## build the site into public/ (CONTENT=, OUT=, BASE_URL=, ARGS=)
	@$(DIGEST) build "$(CONTENT)" -o "$(OUT)" $(ADDRESS) $(ARGS)

serve: .venv/with-program ## preview it, with live reload
	@$(DIGEST) serve "$(CONTENT)" $(ADDRESS) $(ARGS)

check: .venv/with-program ## report problems in the content, and write nothing
	@$(DIGEST) check "$(CONTENT)" $(ARGS)

papers: .venv/with-program ## fetch titles and authors from arXiv
	@$(DIGEST) papers fetch "$(CONTENT)" $(ARGS)

test: .venv/with-dev ## run the tests
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/with-dev ## check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/with-bench ## measure against Hugo (CONTENT= gives the sample records)
	$(BIN)/python -m tests.bench "$(CONTENT)" $(ARGS)

clean: .venv/with-program ## delete what builds wrote in OUT, and nothing else
	@$(DIGEST) clean -o "$(OUT)"

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-7s %s\n", $$1, $$2 }' Makefile

.venv/with-%: pyproject.toml
	@echo "Setting up .venv (once)..."
	@test -d $(BIN) || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check \
		--editable ".$(if $(filter program,$*),,[$*])"
	@touch $@ .venv/with-program
