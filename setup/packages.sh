# SPDX-License-Identifier: BSD-2-Clause
# shellcheck shell=bash
# What the kit needs of the host, and installing it: the one part of set-up that needs privileges.

# All that a kit needs which ./desc pack has made.
RUN_PACKAGES=(
	bubblewrap ca-certificates debian-archive-keyring erofs-utils gcc-riscv64-linux-gnu
	libc6-dev-riscv64-cross libfdt1 libglib2.0-bin
)
BUILD_PACKAGES=(
	bc bison bzip2 cpio flex gcc libc6-dev libfdt-dev libglib2.0-dev libseccomp-dev make ninja-build
	patch perl pkgconf python3 python3-venv xz-utils
)
TEST_PACKAGES=(
	black chromium clang-19 clang-format-19 cloc flake8 g++-riscv64-linux-gnu gdb-multiarch git
	iproute2 libclang-rt-19-dev libsodium-dev mypy openssl redis-tools shellcheck
)

# Where we keep a Node.js of our own, on a host whose own is too old.
NODE_HOME=$DESC_CACHE/node/node_modules/node/bin
[[ -x $NODE_HOME/node ]] && PATH=$NODE_HOME:$PATH

has_node() {
	local version
	version=$(node --version 2>/dev/null) && printf 'v20.19.0\n%s\n' "$version" | sort -CV
}

install_node() {
	step node 'Installing Node.js 22 in the cache' \
		npm install --prefix "$DESC_CACHE/node" --no-audit --no-fund node@22
	PATH=$NODE_HOME:$PATH
}

# missing_packages build|test|gdb|plots
missing_packages() {
	local wanted=("${RUN_PACKAGES[@]}")
	[[ -d ${DESC_HOME:-.}/built ]] || wanted+=("${BUILD_PACKAGES[@]}")
	[[ $1 == test ]] && wanted+=("${TEST_PACKAGES[@]}")
	[[ $1 == gdb ]] && wanted+=(gdb-multiarch)
	[[ $1 == plots ]] && wanted+=(gnuplot-nox)
	command -v npm >/dev/null || { [[ -d ${DESC_HOME:-.}/built ]] && has_node; } || wanted+=(npm)
	# shellcheck disable=SC2016 # dpkg-query expands these
	printf '%s\n' "${wanted[@]}" | grep -vxFf <(
		dpkg-query -W -f '${Package} ${db:Status-Status}\n' "${wanted[@]}" 2>/dev/null |
			sed -n 's/ installed$//p'
	) || true
}

# install_missing build|test|gdb|plots
install_missing() {
	local missing as_root=()
	command -v apt-get >/dev/null || fail 'the kit sets itself up on Debian 12 or 13, and this is neither.'
	mapfile -t missing < <(missing_packages "$@")
	if ((${#missing[@]} > 0)); then
		if ((EUID != 0)); then
			say "These Debian packages are missing: ${missing[*]}"
			say 'Installing them needs root, through sudo. Nothing else in the kit does.'
			{ command -v sudo >/dev/null && { sudo -n true 2>/dev/null || sudo -v; }; } ||
				fail "could not use sudo. As root, run: apt-get update && apt-get install ${missing[*]}"
			as_root=(sudo)
		fi
		# dpkg comes first, to finish an installation that was interrupted.
		step packages "Installing ${#missing[@]} Debian packages" "${as_root[@]}" \
			env DEBIAN_FRONTEND=noninteractive sh -c 'dpkg --configure -a; apt-get -q update
			apt-get -qy -o DPkg::Lock::Timeout=300 install --no-install-recommends "$@"' sh "${missing[@]}"
	fi
	has_node || install_node
}
