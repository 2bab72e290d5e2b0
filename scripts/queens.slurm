#!/bin/sh
# Counts N queens as a job array of M parts. From the folder above this one:
#
#   sbatch --wait --array=0-63 scripts/queens.slurm 20 64; scripts/add-parts.sh 20 64
#
# With an exact cover's file in place of N, it counts that.
# To redo parts that are missing, submit just those: --array=5,17 with the same N and M.
#
#SBATCH --job-name=queens
#SBATCH --output=queens-%A-%a.log
#SBATCH --requeue
set -eu
# Slurm sets the first only under --cpus-per-task; the second is what the job has on its node.
cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
exec scripts/count-part.sh "$1" "$SLURM_ARRAY_TASK_ID" "$2" --threads "$cores"
