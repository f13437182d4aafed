#!/usr/bin/env bash
# SPDX-License-Identifier: BSD-2-Clause
# The kit brings its own compilers, emulator and Node.js, so nothing is installed or fetched.
set -euo pipefail
cd "$(dirname "$0")"
[[ -f kit.tar.gz ]] || cd /autograder/source
tar -xzf kit.tar.gz
chmod 700 staff
