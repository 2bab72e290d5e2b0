#!/bin/sh
# Counts part I of M of the boards of N queens into the file queens-N-of-M/I.
# Run it again after an interruption and it goes on. Further arguments go to lazycomb.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 N I M [--threads T]" >&2; exit 2; }
n=$1 index=$2 parts=$3
shift 3
part=queens-$n-of-$parts/$index
mkdir -p "${part%/*}"
# Parts add up only if they are cut alike, so a folder that was begun with the slower cut keeps it.
other=$(find "${part%/*}/" -name '*.checkpoint' -size +0 | head -n 1)
if [ -z "$other" ] || grep -q '^{"version":2,' "$other"; then set -- --fast-cut "$@"; fi
# If this count is refused, the result of an earlier one must not pass for it.
rm -f "$part"
count=$(lazycomb queens "$n" --count --part "$index/$parts" --checkpoint "$part.checkpoint" "$@")
echo "$count" > "$part"
