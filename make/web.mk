# The web app, its checks and its tests. docs/web-app.md describes them.

WEB_OUT ?= .build/web
BIN ?= .build/debug
WEB_PACKAGES := nodejs esbuild node-react node-react-dom node-chart.js node-gettext-parser bootstrap-icons zip
WEB_SOURCE := Sources/Gateway/Web
# Only Debian's own build of Node.js looks here by itself.
export NODE_PATH := /usr/share/nodejs
BIOME_VERSION := 2.4.10
BIOME ?= .build/biome/bin/biome

.PHONY: web dev web-packages web-types lint-web format-web test-web test-browser

web-packages:
	@scripts/install-packages $(WEB_PACKAGES)

web:
	node $(WEB_SOURCE)/build/bundle.mjs $(WEB_OUT)
	node $(WEB_SOURCE)/build/extension.mjs $(WEB_OUT)

dev: web-packages executables
	@scripts/install-packages inotify-tools
	@exec env --default-signal=INT MAGPIE_PROGRAMS=$(abspath $(BIN)) scripts/dev

web-types: web-packages
	$(BIN)/magpie-server openapi | node $(WEB_SOURCE)/build/types.mjs .build/web-types

lint-web: web-types lint-translations $(BIOME)
	@scripts/install-packages node-typescript
	$(BIOME) ci --error-on-warnings --colors=off
	tsc --project $(WEB_SOURCE)
	tsc --project $(WEB_SOURCE)/worker
	node $(WEB_SOURCE)/build/layers.mjs

format-web: $(BIOME)
	$(BIOME) check --write

test-web: web-packages
	@scripts/install-packages gettext node-jsdom node-typescript
	node --test Tests/Web/*.test.mjs

test-browser: test-tools executables web
	$(PYTEST) Tests/Browser $(PYTEST_FLAGS)

$(BIOME):
	@$(MAKE) --no-print-directory test-tools
	$(VENV)/bin/python scripts/install_biome.py $(BIOME_VERSION) .build/biome
