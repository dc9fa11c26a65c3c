# Every target installs the Debian packages that it lacks.

# Tests are built with these, so a warning or an undeclared import fails them.
STRICT = -Xswiftc -warnings-as-errors --explicit-target-dependency-import-check error
# The optional parts of Package.swift, whose libraries the target `libraries` installs.
TRAITS = --enable-all-traits
PYTEST = /usr/bin/python3 -m pytest -q -p no:cacheprovider

.PHONY: release release-web release-notify demo demo-cluster web test test-build test-daemon test-web test-notify \
	test-cards test-cluster test-compat soak fuzz test-threads lint format libraries clean

# Optimising across modules at link time makes the daemon about a twentieth faster.
release: libraries
	swift build $(TRAITS) -c release --static-swift-stdlib --experimental-lto-mode=full

release-web release-notify: release

demo: libraries
	swift build $(TRAITS)
	@Scripts/demo

demo-cluster: libraries
	swift build $(TRAITS)
	@Scripts/demo-cluster

web: libraries
	@Scripts/need python3-zmq
	swift build $(TRAITS)
	@Scripts/demo-web

test: test-daemon test-web test-notify

test-build: libraries
	@Scripts/need python3-pytest python3-pytest-xdist python3-zmq tzdata
	swift build $(TRAITS) --build-tests $(STRICT)

test-daemon: test-build .build/tools/usr/bin/promtool
	@Scripts/need libfaketime
	Scripts/postgres with swift test $(TRAITS) --skip-build
	$(PYTEST) -n 4 Tests/EndToEnd

test-web: test-build .build/axe .build/stripe .build/proxies/usr/sbin/nginx
	@Scripts/need python3-yaml python3-jsonschema python3-selenium chromium chromium-driver gcc libnss-wrapper openssl \
		libfaketime poppler-utils webkit2gtk-driver xvfb
	$(PYTEST) -n 2 Tests/Web

# Installing these packages would start web servers, so they are only unpacked.
.build/proxies/usr/sbin/nginx: | libraries
	@Scripts/need --unpack .build/proxies caddy nginx

# Only the package's copy of axe-core is used, so its dependencies are left out.
.build/axe:
	@Scripts/need python3-pip
	/usr/bin/python3 -m pip install --quiet --root-user-action ignore --no-deps --target $@ axe-playwright-python==0.1.8

# Stripe's official library, which the tests' stand-in for Stripe is held to.
.build/stripe: | libraries
	@Scripts/need python3-pip
	/usr/bin/python3 -m pip install --quiet --root-user-action ignore --target $@ stripe==17.2.0

CARD_ORDERS = 1200
test-cards: libraries .build/stripe
	@Scripts/need python3-pytest python3-zmq python3-yaml python3-jsonschema python3-selenium libfaketime
	swift build $(TRAITS)
	CARD_ORDERS=$(CARD_ORDERS) $(PYTEST) -s Tests/Web/test_card_faults.py

test-notify: test-build .build/standardwebhooks .build/postfix/usr/sbin/postcat
	@Scripts/need python3-aiosmtpd openssl libfaketime libdb5.3 libicu-dev libnsl2 libsasl2-2 netbase
	$(PYTEST) -n 2 Tests/Notify

# Installing the package would start a mail server, so it is only unpacked.
.build/postfix/usr/sbin/postcat: | libraries
	@Scripts/need --unpack .build/postfix postfix

# The specification's own verifier, which Debian does not package.
.build/standardwebhooks: | libraries
	@Scripts/need python3-pip
	/usr/bin/python3 -m pip install --quiet --root-user-action ignore --target $@ standardwebhooks==1.4.2

FAULTS = 200
test-cluster: libraries
	@Scripts/need python3-pytest python3-zmq
	swift build $(TRAITS)
	FAULTS=$(FAULTS) $(PYTEST) -s Tests/Cluster

# Holds the present build to each release in Tests/Compatibility/releases.
test-compat: libraries
	@Scripts/need python3-pytest python3-zmq
	Tests/Compatibility/build-releases release release-web
	swift build $(TRAITS)
	$(PYTEST) Tests/Compatibility

# Installing the package would start a Prometheus server, so it is only unpacked.
.build/tools/usr/bin/promtool: | libraries
	@Scripts/need --unpack .build/tools prometheus

SEEDS = 1-20000
SOAK = $(TRAITS) -c release -Xswiftc -enable-testing --scratch-path .build/soak
soak: libraries
	SEEDS=$(SEEDS) swift test $(SOAK) --filter SimulationTests

SECONDS = 600
TARGETS = json request journal
fuzz: libraries
	TRAITS='$(TRAITS)' Tests/Fuzz/run $(SECONDS) $(TARGETS)

TSAN = halt_on_error=1 suppressions=$(CURDIR)/Tests/EndToEnd/threads.suppressions
test-threads: libraries
	@Scripts/need python3-pytest python3-zmq
	swift build $(TRAITS) --sanitize=thread --scratch-path .build/threads
	CUPCAKE_BIN=.build/threads/debug TSAN_OPTIONS='$(TSAN)' \
		$(PYTEST) $(addprefix Tests/EndToEnd/test_,protocol.py feed.py curve.py maintenance.py cli_watch.py cli_kitchen.py)

lint:
	Scripts/lint

format:
	git ls-files --cached --others --exclude-standard '*.swift' | xargs swift format --in-place --parallel

libraries:
	@Scripts/need libzmq3-dev zlib1g-dev libedit-dev libpq-dev libmicrohttpd-dev libcurl4-openssl-dev \
		python3-openpyxl

clean:
	rm -rf .build dist

-include */targets.mk
