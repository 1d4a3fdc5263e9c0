#!/bin/sh
# Makes sure that the browser tests have a Chromium. The argument is the Python that has Playwright.
set -eu

if command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then
  exit 0
fi
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq &&
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium; then
  exit 0
fi
"$1" -m playwright install chromium
