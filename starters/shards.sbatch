#!/bin/sh
# One shard of a tournament, as a task of a Slurm job array that counts from 1.
#
#   sbatch --wait --array=1-8 starters/shards.sbatch league random voronoi --games 8000
#   tiltyard merge league/shard-* --out league/whole
#
#SBATCH --job-name=tiltyard
#SBATCH --cpus-per-task=1
set -eu

folder=$1
shift
exec "${TILTYARD:-tiltyard}" tournament "$@" --jobs "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "$folder/shard-$SLURM_ARRAY_TASK_ID"
