#!/usr/bin/env bash
# viewer_limits.sh GLSORT_VIEWER
# What the viewer does when the disk or the memory gives out.
set -euxo pipefail
viewer=$1

"$viewer" --points 1000 --screenshot kept.png
before=$(cksum <kept.png)
status=0
message=$(trap '' XFSZ && ulimit -f 8 && "$viewer" --points 2000 --screenshot kept.png 2>&1) || status=$?
[[ $status == 1 && $message == *"kept.png: cannot be written"* && $(cksum <kept.png) == "$before" ]]

# A sanitizer cannot start under such a limit.
ulimit -v 300000
"$viewer" --help >/dev/null || exit 77
message=$("$viewer" --points 100000000 2>&1) || status=$?
[[ $status == 2 && $message == *"does not fit in memory"* ]]
