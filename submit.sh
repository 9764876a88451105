#!/usr/bin/env bash
# Packs dist/submission.zip, then checks it as the tester would. Arguments go to `felted pack`.
set -euo pipefail
run=$(dirname "${BASH_SOURCE[0]}")/run

zip=dist/submission.zip
previous=
for argument in "$@"; do
    [[ $previous == --out ]] && zip=$argument
    [[ $argument == --out=* ]] && zip=${argument#--out=}
    [[ $argument == --help ]] && exec "$run" pack --help
    previous=$argument
done

"$run" pack "$@"
exec "$run" check "$zip"
