# The service's benchmark. docs/performance.md describes it.

.PHONY: bench bench-service link-order

bench: bench-reader bench-service

# MEASURES picks some of: idle updates product scale many drop history account imports overload fairness storage soak
bench-service: BIN = $(RELEASE)
bench-service: WEB_OUT = $(RELEASE)/web
bench-service: build
	@scripts/install-packages nginx-light wrk
	MAGPIE_TEST_DURABLE=1 PYTHONPATH=Tests/Support/Python:Tests/Benchmarks/Reader $(WITH_STACK) \
		python3 -B Tests/Benchmarks/Service/bench.py $(READER_DATA) $(MEASURES)

# Records anew which functions an idle service runs. Do it when idle memory has grown, or with a new toolchain.
link-order: BIN = $(RELEASE)
link-order: WEB_OUT = $(RELEASE)/web
link-order: build
	@scripts/install-packages valgrind
	PYTHONPATH=Tests/Support/Python $(WITH_STACK) python3 -B Tests/Benchmarks/Service/link_order.py >.build/link-order.txt
	mv .build/link-order.txt make/link-order.txt
	rm $(addprefix $(RELEASE)/,$(EXECUTABLES))
