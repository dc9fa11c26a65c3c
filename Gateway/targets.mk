.PHONY: web test-web release-web web-libraries

web: web-libraries
	swift build --product cupcaked
	swift build --package-path Gateway
	@Gateway/demo

release-web: web-libraries
	swift build --package-path Gateway -c release --static-swift-stdlib

test: test-web

test-web: web-libraries
	@Scripts/need python3-pytest python3-zmq python3-yaml python3-jsonschema python3-selenium chromium chromium-driver
	swift build --product cupcaked $(STRICT)
	swift build --package-path Gateway $(STRICT)
	$(PYTEST) Gateway/Tests

web-libraries: libraries
	@Scripts/need libmicrohttpd-dev
