#!/usr/bin/env bash
# compare.sh PROGRAM: the complete search of one floor with two edits, by Spin and by `explore`.
# Spin's time leaves out compiling its verifier, and it looks for no cycles.
set -euo pipefail
readonly here="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
readonly program="$(realpath "$1")"
readonly work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
cd "$work"

spin -a "$here/ten_pieces.pml"
cc -O2 -DSAFETY -DNOFAIR -DNOBOUNDCHECK -w -o pan pan.c
echo "== Spin, with no laws"
./pan -m1000000 -w25 | grep -E 'errors|stored|total actual|elapsed|rate|too small'
echo "== explore, with every check"
"$program" bench 'ten-pieces/edits:2|ten-million' 2>/dev/null | grep '^explore'
