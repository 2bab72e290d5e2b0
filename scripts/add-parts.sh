#!/bin/sh
# Adds the M parts that count-part.sh made. Prints no total if one is missing, or of another count.
set -eu
[ $# -eq 2 ] && [ "$2" -ge 1 ] || { echo "usage: $0 N|FILE M" >&2; exit 2; }
case $1 in *[!0-9]*) kind=cover ;; *) kind=queens ;; esac
folder=$kind-${1##*/}-of-$2
[ -d "$folder" ] || { echo "no total: missing parts: there is no $folder" >&2; exit 1; }
cd "./$folder"
exec lazycomb add-parts $(seq 0 $(($2 - 1)))
