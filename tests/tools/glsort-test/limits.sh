#!/usr/bin/env bash
# limits.sh GLSORT_TEST
# What the tool does when a disk, a pipe or the memory gives out.
set -uo pipefail
tool=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
record=("$tool" record --sizes 1000 --path portable -o)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# ended STATUS TEXT: the last command ended with 2, and gave this cause.
ended() {
    [[ $1 == 2 && $(<errors) == *"$2"* ]] || fail "wanted 2 and \"$2\", got $1 and: $(<errors)"
}

"${record[@]}" good.trace >/dev/null || fail "the plain recording"
cp good.trace kept.trace
(ulimit -f 1 && "${record[@]}" kept.trace --seed 2 >/dev/null 2>errors)
ended $? "kept.trace: cannot be written"
cmp good.trace kept.trace || fail "a failed write damaged the old trace"
[[ $(find . -type f | wc -l) == 3 ]] || fail "a failed write left a file behind"

(ulimit -f 1 && "$tool" --sizes 10000 --path portable --inject scatter:0 --dump dumps >/dev/null 2>errors)
[[ $? == 1 && $(<errors) == *"cannot be written"* ]] || fail "a failed dump hid a wrong sort: $(<errors)"

# The reader has gone before the first line.
exec {closed}> >(:)
wait $!
"${record[@]}" piped.trace 1>&"$closed" 2>errors
ended $? "the standard output cannot be written"
"$tool" compare good.trace piped.trace >/dev/null || fail "a closed pipe cost the trace"
"$tool" compare good.trace piped.trace >/dev/full 2>errors
ended $? "No space left"

"$tool" compare good.trace piped.trace --json /dev/stdout >>both.txt
[[ $(<both.txt) == *AGREE*format_version* ]] || fail "a report to /dev/stdout replaced the lines before it"

with_little_memory() (
    ulimit -v 150000 && "$tool" "$@" 2>errors
)
# A sanitizer cannot start under such a limit.
with_little_memory --version >/dev/null || exit 77
# The least of these can be read, but leaves no room for its reference.
for megabytes in 40 90 600; do
    truncate -s "${megabytes}M" keys.bin
    with_little_memory --keys-file keys.bin
    ended $? "keys.bin: does not fit in memory"
done
{
    printf '{"a":['
    head -n 3000000 < <(yes '{},') | tr -d '\n'
    printf '{}]}'
} >wide.trace
with_little_memory compare wide.trace good.trace
ended $? "wide.trace: does not fit in memory"
