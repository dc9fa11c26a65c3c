.PHONY: bench

# For example: make bench BENCH='--rounds 1 4x128 feed'
bench: release
	@Scripts/need redis-server beanstalkd python3-zmq
	/usr/bin/python3 Benchmarks/bench.py $(BENCH)
