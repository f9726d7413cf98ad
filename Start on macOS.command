#!/bin/sh
# Double-click this to set asl-ref up, add your rulebook, and open the rules in your browser.
exec python3 "$(dirname "$0")/start.py" "$@"
