# SPDX-License-Identifier: BSD-2-Clause
# shellcheck shell=bash
# What every set-up script shares: the cache's place, and how a step reports.

DESC_CACHE=${DESC_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/desc}
DESC_CACHE=$(realpath -m -- "$DESC_CACHE")
export DESC_CACHE

export CACHE_NOT_PLAIN="Linux cannot be built in '$DESC_CACHE'. Set DESC_CACHE to a path with no spaces or punctuation."
cache_is_plain() {
	[[ $DESC_CACHE =~ ^[[:alnum:]/._@+-]+$ ]]
}

say() {
	printf 'desc: %s\n' "$*" >&2
}

fail() {
	say "$@"
	exit 1
}

# step NAME TITLE COMMAND...
# Runs COMMAND with its output in the log NAME, and shows its newest line while it lasts.
step() {
	local log=$DESC_CACHE/logs/$1.log title=$2 started=$SECONDS status=0 ticker
	shift 2
	mkdir -p "$DESC_CACHE/logs"
	say "$title"
	show_progress "$title" "$log" &
	ticker=$!
	"$@" >"$log" 2>&1 </dev/null || status=$?
	kill "$ticker" 2>/dev/null || true
	if ((status != 0)); then
		tail -n 20 "$log" | cut -c 1-200 >&2
		fail "the step '$title' failed. Its log is $log. Run the command again to resume."
	fi
	if ((SECONDS - started >= 10)); then
		say "$title: done in $((SECONDS - started)) s"
	fi
}

show_progress() {
	local started=$SECONDS
	# The sleep holds neither a pipe nor the build lock, so that nobody waits for it once the step is over.
	while sleep 10 >/dev/null 2>&1 8>&- && kill -0 $$ 2>/dev/null; do
		say "$1 ($((SECONDS - started)) s): $(tail -n 1 "$2" | tr -s ' ' | cut -c 1-60)"
	done
}
