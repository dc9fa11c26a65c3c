# Every target installs the Debian packages that it lacks.

# Tests are built with these, so a warning or an undeclared import fails them.
STRICT = -Xswiftc -warnings-as-errors --explicit-target-dependency-import-check error
PYTEST = /usr/bin/python3 -m pytest -q -p no:cacheprovider

.PHONY: release demo test test-daemon lint format libraries clean

release: libraries
	swift build -c release --static-swift-stdlib

demo: libraries
	swift build
	@Scripts/demo

test: test-daemon

test-daemon: libraries
	@Scripts/need python3-pytest python3-zmq prometheus
	swift build --build-tests $(STRICT)
	swift test --skip-build
	$(PYTEST) Tests/EndToEnd

lint:
	Scripts/lint

format:
	git ls-files --cached --others --exclude-standard '*.swift' | xargs swift format --in-place --parallel

libraries:
	@Scripts/need libzmq3-dev zlib1g-dev

clean:
	rm -rf .build */.build dist

-include */targets.mk
