# `make run` and `make test` do all their own set-up. docs/development.md describes the targets.

SHELL := /bin/bash
.DEFAULT_GOAL := build
.NOTPARALLEL:

EXECUTABLES := magpie-gateway magpie-server magpie-scraper magpie-image
RELEASE := .build/release
VENV := .build/venv
BUILD_PACKAGES := pkg-config postgresql tzdata libarchive-dev libcurl4-openssl-dev libgd-dev libgnutls28-dev libmicrohttpd-dev libpq-dev \
	libgettextpo-dev libgmime-3.0-dev libicu-dev libpsl-dev libsodium-dev libssl-dev \
	libuchardet-dev libwslay-dev libxml2-dev libzxing-dev zlib1g-dev libstdc++-12-dev
RUN_PACKAGES := bubblewrap chromium
TEST_PACKAGES := $(RUN_PACKAGES) faketime firefox-esr python3-seccomp python3-venv nginx-light openssl shellcheck socat systemd
# lld comes with the toolchain, and links in a fraction of the default linker's time.
SWIFT_BUILD := swift build -Xswiftc -use-ld=lld
# The loader reads all relocations and exported symbols at each start, and they then count as memory.
SMALL_TABLES := -Xlinker -zpack-relative-relocs -Xlinker --no-export-dynamic
# Code that an idle service runs lies together, so that the rest stays on the disk.
ORDERED_CODE := -Xswiftc -Xfrontend -Xswiftc -function-sections \
	-Xlinker --symbol-ordering-file=$(abspath make/link-order.txt) -Xlinker --no-warn-symbol-ordering \
	-Xlinker --script=$(abspath make/link-order.ld)
RELEASE_BUILD := $(SWIFT_BUILD) -c release --scratch-path $(dir $(RELEASE)) --static-swift-stdlib $(SMALL_TABLES) $(ORDERED_CODE)
LAUNCHER := --default-signal=INT MAGPIE_PROGRAMS=$(abspath $(RELEASE)) deploy/launcher/magpie
WITH_CLUSTER := scripts/with-test-cluster
WITH_STACK = MAGPIE_BIN=$(abspath $(BIN)) MAGPIE_WEB_DIR=$(abspath $(WEB_OUT)) $(WITH_CLUSTER)
PYTEST = $(WITH_STACK) $(VENV)/bin/python -B -m pytest

include make/*.mk

.PHONY: packages test-tools build run demo debug executables test test-swift test-system chaos fuzz-service lint format docs clean

packages:
	@scripts/install-packages $(BUILD_PACKAGES) $(WEB_PACKAGES)

test-tools: packages
	@scripts/install-packages $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory $(VENV)/installed

$(VENV)/installed: Tests/Support/Python/requirements.txt
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

build: packages
	for product in $(EXECUTABLES); do $(RELEASE_BUILD) --product $$product || exit; done
	@$(MAKE) --no-print-directory web WEB_OUT=$(RELEASE)/web

run: build
	@scripts/install-packages $(RUN_PACKAGES)
	@exec env $(LAUNCHER) up

demo: build
	@exec env $(LAUNCHER) demo

debug: packages
	$(SWIFT_BUILD) --build-tests -debug-info-format none -Xswiftc -warnings-as-errors

# Those that BIN names elsewhere are used as they are.
executables: $(if $(filter .build/debug,$(BIN)),debug)

test: test-swift test-web test-system test-browser

# FILTER picks tests by name: `make test-swift FILTER=AlertRuleTests`.
test-swift: test-tools debug
	MAGPIE_TEST_PYTHON=$(abspath $(VENV))/bin/python $(WITH_CLUSTER) \
		swift test --skip-build --disable-xctest $(if $(FILTER),--filter $(FILTER))

test-system: test-tools executables web
	$(PYTEST) Tests/System $(PYTEST_FLAGS)

chaos: test-tools debug
	MAGPIE_CHAOS_KILLS=$(or $(KILLS),100) $(PYTEST) -s Tests/System/test_chaos.py

fuzz-service: test-tools debug web
	MAGPIE_FUZZ_ROUNDS=$(or $(ROUNDS),20) $(PYTEST) Tests/System -k 'damaged or schemathesis'

# Rewrites the pages that the executables describe, unless the API would break its clients.
docs: debug
	$(BIN)/magpie-server openapi >.build/openapi.json
	python3 -B scripts/api_compatibility.py docs/openapi.json .build/openapi.json
	mv .build/openapi.json docs/openapi.json
	for name in gateway server scraper; do $(BIN)/magpie-$$name --help; done | awk -f scripts/settings-page.awk >docs/settings.md

lint: test-tools debug lint-web
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	$(VENV)/bin/python scripts/check_imports.py
	$(VENV)/bin/ruff check --no-cache .
	$(VENV)/bin/ruff format --no-cache --check .
	$(VENV)/bin/mypy --strict --cache-dir .build/mypy scripts
	grep -rlE '^(#!/bin/(ba)?sh|# shellcheck)' .ci deploy scripts Tests | xargs shellcheck --external-sources

format: test-tools format-web
	swift format --in-place --recursive --parallel Package.swift Sources Tests
	$(VENV)/bin/ruff format --no-cache .

clean:
	rm -rf .build
