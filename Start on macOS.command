#!/bin/sh
# Double-click this to open the rules in your browser.
# A Mac's own python3 is too old, and may come before a newer one on PATH.
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" "$(dirname "$0")/start.py" "$@"
  fi
done
echo "asl-ref needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
exit 1
