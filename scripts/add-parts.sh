#!/bin/sh
# Adds the M parts that count-part.sh made for N queens. Prints no total if one is missing.
set -eu
[ $# -eq 2 ] && [ "$2" -ge 1 ] || { echo "usage: $0 N M" >&2; exit 2; }
sum=0 missing=
for index in $(seq 0 $(($2 - 1))); do
    count=$(cat "queens-$1-of-$2/$index" 2>/dev/null) || count=
    case $count in
        '' | *[!0-9]*) missing="$missing $index" ;;
        *) sum="$sum+$count" ;;
    esac
done
[ -z "$missing" ] || { echo "no total: missing parts:$missing" >&2; exit 1; }
# The shell's own arithmetic would wrap at 64 bits.
echo "$sum" | BC_LINE_LENGTH=0 bc
