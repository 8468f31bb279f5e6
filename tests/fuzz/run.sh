#!/usr/bin/env bash
# tests/fuzz/run.sh [TARGET|all] [SECONDS]: builds the fuzzer and runs each target from seeds made of the fixtures.
# What it learns stays in build/fuzz/corpus. An input that fails is saved in build/fuzz/failures; replay it with
#   build/fuzz/bin/etscope-fuzz --target=TARGET FILE
set -euo pipefail
cd "$(dirname "$0")/../.."

targets=${1:-all}
seconds=${2:-600}
fuzzer=build/fuzz/bin/etscope-fuzz

[[ -f build/fuzz/build.ninja ]] || cmake --preset fuzz
cmake --build --preset fuzz
if [[ $targets == all ]]; then
    targets=$("$fuzzer")
fi

for target in $targets; do
    corpus=build/fuzz/corpus/$target
    mkdir -p "$corpus" build/fuzz/failures
    "$fuzzer" --target="$target" --seed-into="$corpus" -max_total_time="$seconds" -timeout=30 \
        -malloc_limit_mb=1024 -artifact_prefix="build/fuzz/failures/$target-" -print_final_stats=1 "$corpus"
done
