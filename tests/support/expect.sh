# shellcheck shell=bash
# For test scripts. Source this file after tools/scripts/setup.sh.

# expect STATUS TEXT COMMAND...
expect() {
    local wanted=$1 text=$2 status=0 output
    shift 2
    output=$("$@" 2>&1) || status=$?
    if ((status != wanted)) || [[ $output != *"$text"* ]]; then
        say "$output"
        say "FAILED: $* must exit with $wanted and print \"$text\". It exited with $status."
        exit 1
    fi
    say "ok: $(grep -m 1 -F -- "$text" <<<"$output")"
}
