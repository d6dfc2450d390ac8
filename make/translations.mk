# The gettext catalogues. docs/translating.md describes them.

TRANSLATIONS ?= Sources/Shared/Translations
SERVER_SOURCES := Sources/AppServer Sources/Gateway/Routing Sources/Shared/API
FRESH_TEMPLATE := .build/texts/messages.pot

.PHONY: translations lint-translations fresh-template

# Collects the texts from the code, and merges them into each language.
translations: fresh-template
	cp $(FRESH_TEMPLATE) $(TRANSLATIONS)/messages.pot
	for catalogue in $(TRANSLATIONS)/*.po; do \
		msgmerge --quiet --previous $$catalogue $(FRESH_TEMPLATE) \
			| msgattrib --no-obsolete --no-wrap --output-file $$catalogue || exit; \
	done

lint-translations: fresh-template
	scripts/check-translations $(FRESH_TEMPLATE) $(TRANSLATIONS)

# Each source of texts prints a template of its own into this folder.
fresh-template:
	@scripts/install-packages gettext python3 nodejs node-gettext-parser node-typescript
	@rm -rf .build/texts && mkdir -p .build/texts/parts
	node Sources/Gateway/Web/build/texts.mjs >.build/texts/parts/web.pot
	python3 -B scripts/server_texts.py $(SERVER_SOURCES) >.build/texts/parts/server.pot
	msgcat --no-wrap --sort-by-file --add-location=file .build/texts/parts/*.pot >$(FRESH_TEMPLATE)
