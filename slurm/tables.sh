#!/usr/bin/env bash
# One shard of a build of endgame tables, as one task of a job array. See docs/tables.md.
#
#   sbatch --array=1-SHARDS slurm/tables.sh DIRECTORY SHARDS [OPTIONS OF dilaram tables build]...
#
# A task that is requeued, or submitted again, keeps the slices that are finished. DILARAM names the
# program if it is not on PATH.
#SBATCH --job-name=dilaram-tables
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

usage='usage: sbatch --array=1-SHARDS slurm/tables.sh DIRECTORY SHARDS [OPTIONS]...'
directory=${1:?$usage}
shards=${2:?$usage}
shard=${SLURM_ARRAY_TASK_ID:?$usage}
shift 2

exec "${DILARAM:-dilaram}" tables build "$@" --dir="$directory" --shard "$shard/$shards" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" ${SLURM_MEM_PER_NODE:+--memory "$SLURM_MEM_PER_NODE"}
