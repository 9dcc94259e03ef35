# shellcheck shell=sh
# Finds a Rust toolchain for other targets. Source this file, then call use_cross_toolchain.

# conda-forge has no build of the minimum version, 1.95.
CROSS_RUST_VERSION=1.96.0

# Usage: use_cross_toolchain TARGET...
# Afterwards `cargo` builds for every TARGET. It may change PATH and CARGO_TARGET_DIR, so call it in a
# subshell if native builds follow. It returns 1, with advice, if there is no such toolchain.
use_cross_toolchain() {
    if cross_has_targets rustc "$@"; then
        return 0
    fi
    cross_prefix=${XDG_CACHE_HOME:-$HOME/.cache}/phosphor2d/rust-cross
    # An environment that is complete shows that rustup has failed before, and it can be slow to fail.
    if ! cross_has_targets "$cross_prefix/bin/rustc" "$@"; then
        if rustup target add "$@" >/dev/null 2>&1 && cross_has_targets rustc "$@"; then
            return 0
        fi
        if ! cross_install "$cross_prefix" "$@" >&2; then
            echo "error: Rust's standard library is missing for one of: $*" >&2
            echo "Run 'rustup target add $*', or install micromamba so that conda-forge's can be used." >&2
            return 1
        fi
    fi
    # Two compilers in one target folder would rebuild each other's work.
    cross_workspace=$(cargo locate-project --workspace --message-format plain 2>/dev/null) || cross_workspace=$PWD/.
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${cross_workspace%/*}/target}/cross"
    export PATH="$cross_prefix/bin:$PATH"
}

# Usage: cross_has_targets RUSTC TARGET...
cross_has_targets() (
    rustc=$1
    shift
    for target; do
        libraries=$("$rustc" --print target-libdir --target "$target" 2>/dev/null) && [ -d "$libraries" ] || exit 1
    done
)

# Usage: cross_install PREFIX TARGET...
cross_install() (
    command -v micromamba >/dev/null || exit 1
    prefix=$1
    shift
    for target; do
        shift
        set -- "$@" "rust-std-$target=$CROSS_RUST_VERSION"
    done
    if [ -d "$prefix/conda-meta" ]; then verb=install; else verb=create; fi
    echo "Installing Rust $CROSS_RUST_VERSION from conda-forge in $prefix"
    micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "rust=$CROSS_RUST_VERSION" "$@"
)
