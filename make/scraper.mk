# The reader's scores, benchmark and fuzzer. docs/reader-accuracy.md describes them.

READER_DATA ?= ../shared
READER_PEER := .build/reader-peer
FUZZ_SECONDS ?= 300

.PHONY: scores bench-reader fuzz

scores: build
	python3 -B Tests/Benchmarks/Reader/scores.py .build/release/magpie-scraper $(READER_DATA)

bench-reader: build $(READER_PEER)/installed
	$(READER_PEER)/bin/python -B Tests/Benchmarks/Reader/bench.py .build/release/magpie-scraper $(READER_DATA)

$(READER_PEER)/installed: Tests/Benchmarks/Reader/requirements.txt
	python3 -m venv $(READER_PEER)
	$(READER_PEER)/bin/pip install --quiet --requirement $<
	touch $@

fuzz:
	Tests/Fuzz/build.sh .build/fuzz
	mkdir -p .build/fuzz/corpus
	ASAN_OPTIONS=detect_leaks=0 .build/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=5 \
		-artifact_prefix=.build/fuzz/ .build/fuzz/corpus Tests/Fuzz/seeds
