.PHONY: web release-web web-libraries

web: web-libraries
	swift build --product cupcaked
	swift build --package-path Gateway
	@Gateway/demo

release-web: web-libraries
	swift build --package-path Gateway -c release --static-swift-stdlib

web-libraries: libraries
	@Scripts/need libmicrohttpd-dev
