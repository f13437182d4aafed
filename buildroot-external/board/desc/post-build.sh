#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause
# post-build.sh ROOT: puts BusyBox where init looks, out of the way of a --root tree's own.
set -eu

if [ ! -L "$1/usr/bin/busybox" ]; then
	mv "$1/usr/bin/busybox" "$1/usr/lib/desc"
	ln -s ../lib/desc/busybox "$1/usr/bin"
fi
