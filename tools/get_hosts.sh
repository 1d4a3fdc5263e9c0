#!/bin/sh
# Makes sure that "make hosts" has its programs. The argument is a folder for those that are not the system's.
set -eu
mkdir -p "$1/bin"
PATH="$1/bin:$PATH"

lacks() {
  for program; do command -v "$program" >/dev/null || return 0; done
  return 1
}

if lacks configurable-http-proxy; then
  npm install --global --prefix "$1" configurable-http-proxy@5.3.0
fi
if lacks firefox WebKitWebDriver xvfb-run && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends firefox-esr webkit2gtk-driver xvfb xauth
fi
if lacks geckodriver actionlint && command -v micromamba >/dev/null; then
  micromamba create -q -y -p "$1/conda" -c conda-forge geckodriver actionlint
  ln -sf "$1/conda/bin/geckodriver" "$1/conda/bin/actionlint" "$1/bin/"
fi
for program in firefox geckodriver WebKitWebDriver xvfb-run actionlint; do
  if lacks "$program"; then
    echo "make hosts needs $program. Debian has firefox-esr, webkit2gtk-driver and xvfb;" \
      "conda-forge has geckodriver and actionlint." >&2
    exit 1
  fi
done
