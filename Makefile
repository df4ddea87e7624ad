# Every target sets up what it needs. `make help` lists them.

PYTHON ?= python3
OUT ?=
BASE_URL ?=
ARGS ?=

# Your own records once there is one, and until then the examples.
RECORD := $(shell find -L content/reviews -type f ! -path '*/.*' 2>/dev/null \
	| grep -iE '\.(jsonl?|ndjson|txt)(\.gz)?$$' | head -n 1)
CONTENT ?= $(if $(RECORD),content,content/examples)
# Imported records and editions never go among the examples, unless CONTENT says so.
OWN := $(if $(filter file,$(origin CONTENT)),content,$(CONTENT))
needed = $(or $($(1)),$(error make $@ needs $(1)=))

BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
CHECKERS := .ci/node_modules/.bin
DIGEST := $(BIN)/review-digest
INTO := $(if $(OUT),-o "$(OUT)")
ADDRESS := $(if $(BASE_URL),--base-url "$(BASE_URL)")

# Names an interpreter in one word. It prints nothing if there is none, and "old" if it is too old.
IDENTIFY := -c 'import sys; print("old" if sys.version_info < (3, 11) else \
	"".join((sys.base_prefix + sys.version).split()))' 2>/dev/null
WANTED = $(shell $(PYTHON) $(IDENTIFY))
# A whole .venv stays, unless PYTHON is given and names another interpreter.
PRESENT := $(if $(wildcard .venv/unfinished),,$(if $(wildcard $(BIN)/pip*),$(shell $(BIN)/python $(IDENTIFY))))
KEEP := $(if $(filter file,$(origin PYTHON)),$(PRESENT),$(filter $(PRESENT),$(WANTED)))

.PHONY: build publish serve check status decide import issue papers locate test lint bench clean help new-venv

build: .venv/with-program ## build the site into public/ (CONTENT=, OUT=, BASE_URL=, ARGS=)
	@$(DIGEST) build "$(CONTENT)" $(INTO) $(ADDRESS) $(ARGS)

publish: .venv/with-program ## make an edition, build, and upload (ARGS="--to DEST")
	@$(DIGEST) publish "$(OWN)" $(INTO) $(ADDRESS) $(ARGS)

serve: .venv/with-program ## preview it, with live reload
	@$(DIGEST) serve "$(CONTENT)" $(ADDRESS) $(ARGS)

check: .venv/with-program ## report problems in the content, and write nothing
	@$(DIGEST) check "$(CONTENT)" $(ARGS)

status: .venv/with-program ## say what needs the editor
	@$(DIGEST) status "$(CONTENT)" $(ARGS)

decide: .venv/with-program ## settle fields of a review (REVIEW=, ARGS="--allow FIELD")
	@$(DIGEST) decide $(call needed,REVIEW) "$(CONTENT)" $(ARGS)

import: .venv/with-program ## turn another reviewer's files into records (FORMAT=, FILES=)
	@$(DIGEST) import $(call needed,FORMAT) $(call needed,FILES) --into "$(OWN)" $(ARGS)

issue: .venv/with-program ## draft the issue of a week (WEEK=)
	@$(DIGEST) issue new $(WEEK) "$(CONTENT)" $(ARGS)

papers: .venv/with-program ## fetch titles and authors from arXiv
	@$(DIGEST) papers fetch "$(CONTENT)" $(ARGS)

locate: .venv/with-program ## find the pages that comments cite (ARGS="--pdfs DIR")
	@$(DIGEST) papers locate "$(OWN)" $(ARGS)

test: .venv/with-dev ## run the tests
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/with-dev $(CHECKERS) ## check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	$(CHECKERS)/biome ci --error-on-warnings --colors=off
	$(CHECKERS)/tsc --project .ci

bench: .venv/with-bench ## measure against Hugo (CONTENT= gives the sample records)
	$(BIN)/python -m tests.bench "$(CONTENT)" $(ARGS)

clean: .venv/with-program ## delete what builds wrote in OUT, and nothing else
	@$(DIGEST) clean $(INTO)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-7s %s\n", $$1, $$2 }' Makefile

new-venv:
	$(if $(filter-out old,$(WANTED)),,$(error "$(PYTHON)" is missing or older than Python 3.11: \
		name another with make PYTHON=/path/to/python3))
	@rm -rf .venv && mkdir .venv && touch .venv/unfinished
	@$(PYTHON) -m venv .venv

$(CHECKERS): .ci/package-lock.json
	@echo "Setting up the checkers of scripts (once)..."
	@npm ci --prefix .ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

.venv/with-%: pyproject.toml $(if $(KEEP),,new-venv)
	@echo "Setting up .venv (once)..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary \
		--editable ".$(if $(filter program,$*),,[$*])"
	@touch $@ .venv/with-program && rm -f .venv/unfinished
