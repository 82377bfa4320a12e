#!/bin/sh
# Exits 1 if the bug shows, 0 if it does not, and 125 if it cannot tell.
"${COLDCALL:-coldcall}" repro "$(dirname "$0")"
status=$?
[ "$status" -le 1 ] || exit 125
exit "$status"
