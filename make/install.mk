# Installing and packaging. docs/operating.md describes the result.

PREFIX ?= /usr/local

.PHONY: install deb

install: build
	deploy/install $(RELEASE) '$(PREFIX)' '$(DESTDIR)'

deb: build
	@scripts/install-packages dpkg-dev
	deploy/debian/build $(RELEASE) .build
