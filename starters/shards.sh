#!/bin/sh
# Plays a tournament in shards with GNU parallel, and merges them. Run it again to resume.
#
#   starters/shards.sh SHARDS DIR BOT... [OPTION...]
#   starters/shards.sh 3 league random voronoi --games 600
#
# The shards go to DIR/shard-I and the whole to DIR/whole. TILTYARD names the binary, and GNU
# parallel reads its own options from PARALLEL, such as the machines to log in to.
set -eu

if [ $# -lt 4 ]; then
    echo "usage: $0 SHARDS DIR BOT... [OPTION...]" >&2
    exit 2
fi
shards=$1
folder=$2
shift 2
tiltyard=${TILTYARD:-tiltyard}

# GNU parallel starts a shard for each core, so each shard takes one.
seq "$shards" | parallel --quote --halt soon,fail=1 \
    "$tiltyard" tournament "$@" --jobs 1 --shard "{}/$shards" --out "$folder/shard-{}" >/dev/null
"$tiltyard" merge "$folder"/shard-* --out "$folder/whole"
