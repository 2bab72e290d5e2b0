#!/bin/sh
# Counts part I of M of the boards of N queens into the file queens-N-of-M/I,
# or of the solutions of the exact cover in FILE into cover-FILE-of-M/I.
# Run it again after an interruption and it goes on. Further arguments go to lazycomb.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 N|FILE I M [--threads T]" >&2; exit 2; }
problem=$1 index=$2 parts=$3
shift 3
case $problem in *[!0-9]*) kind=cover ;; *) kind=queens ;; esac
folder=$kind-${problem##*/}-of-$parts
part=$folder/$index
mkdir -p "$folder"
# Parts add up only if they are cut alike, so a folder that was begun with the slower cut keeps it.
other=$(find "$folder/" -name '*.checkpoint' -size +0 | head -n 1)
if [ $kind = queens ] && { [ -z "$other" ] || grep -q '^{"version":2,' "$other"; }; then
    set -- --fast-cut "$@"
fi
# If this count is refused, the result of an earlier one must not pass for it.
rm -f "$part"
count=$(lazycomb $kind "$problem" --count --part "$index/$parts" --checkpoint "$part.checkpoint" "$@")
echo "$count" > "$part"
