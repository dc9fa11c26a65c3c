.PHONY: bench test-allocations

# For example: make bench BENCH='--rounds 1 4x128 feed'
bench: release
	@Scripts/need redis-server beanstalkd wrk python3-zmq libfaketime
	/usr/bin/python3 Benchmarks/bench.py $(BENCH)

test-allocations: release
	@Scripts/need python3-pytest python3-zmq
	CUPCAKE_BIN=.build/release $(PYTEST) Tests/EndToEnd/test_allocations.py
