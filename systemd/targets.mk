.PHONY: install install-web install-notify deb test-service

PREFIX ?= /usr/local

# sudo seldom finds swift, and would leave root's files in the build. So under it, these install what is built.
install: $(if $(SUDO_USER),,release)
	PREFIX='$(PREFIX)' DESTDIR='$(DESTDIR)' systemd/install cupcaked

install-web: $(if $(SUDO_USER),,release)
	PREFIX='$(PREFIX)' DESTDIR='$(DESTDIR)' systemd/install cupcake-web

install-notify: $(if $(SUDO_USER),,release)
	PREFIX='$(PREFIX)' DESTDIR='$(DESTDIR)' systemd/install cupcake-notify

deb: release
	@Scripts/need build-essential debhelper
	systemd/build-packages

test-service: deb
	@Scripts/need lintian mmdebstrap fakeroot e2fsprogs qemu-system-x86
	lintian --fail-on error,warning dist/*.deb
	Tests/Compatibility/build-releases deb
	systemd/vm/run
