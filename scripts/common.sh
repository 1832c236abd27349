# shellcheck shell=bash
# What the scripts share. Nothing here changes the working directory, and build chatter goes to standard error.
set -euo pipefail

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need GROUP...
need() {
    "$root/scripts/install-packages" "$@"
}

# configure PRESET [CMAKE_OPTION...]
configure() {
    local options=(--preset "$@")
    if command -v ccache >/dev/null; then
        options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    # GCC knows of mold from version 12 on.
    if [[ $1 != windows && $1 != web ]] && "${CXX:-c++}" -fuse-ld=mold -Wl,--version &>/dev/null; then
        options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold)
    fi
    cmake -S "$root" --log-level=WARNING --no-warn-unused-cli "${options[@]}" >&2
}

# build PRESET [TARGET...]
build() {
    local folder=$root/build/$1
    shift
    cmake --build "$folder" --target "${@:-all}" >&2
}

# conda_packages FOLDER PACKAGE... installs them there from conda-forge, once.
conda_packages() {
    [[ -f $1/installed && $(<"$1/installed") == "${*:2}" ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, to fetch ${*:2} from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
    echo "${*:2}" >"$1/installed"
}

# use_emscripten installs it, and puts it first on the PATH.
use_emscripten() {
    local prefix=$root/build/cache/emscripten
    conda_packages "$prefix" emscripten=4.0.9
    export PATH=$prefix/bin:$PATH EM_LLVM_ROOT=$prefix/bin EM_BINARYEN_ROOT=$prefix EM_NODE_JS=$prefix/bin/node
    export EM_CONFIG=$prefix/config EM_CACHE=$prefix/cache EMCC_SKIP_SANITY_CHECK=1
    touch "$EM_CONFIG"
}

# build_libraries windows|web does so once, in build/cache.
build_libraries() {
    "$root/scripts/fetch-sources"
    [[ -f $root/build/cache/$1/build.ninja ]] ||
        cmake -S "$root/cmake/cross" -B "$root/build/cache/$1" -G Ninja --toolchain "$root/cmake/cross/$1.cmake" \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_C{,XX}_FLAGS_RELEASE="-O2 -DNDEBUG" --log-level=WARNING >&2
    build "cache/$1"
}

# on_own_display COMMAND... has room for a window at 200%.
on_own_display() {
    env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args='-screen 0 2600x1700x24 -noreset' "$@"
}

# run_ctest PRESET [CTEST_OPTION...]
run_ctest() {
    npm_package gltf-validator 2.0.0-dev.3.10 "$root/build/node"
    TEXWRAP_GLTF_VALIDATOR="$root/build/node/node_modules" on_own_display \
        ctest --test-dir "$root/build/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}

# npm_package NAME VERSION FOLDER leaves the package in FOLDER/node_modules.
npm_package() {
    if ! grep -qsF "\"version\": \"$2\"" "$3/node_modules/$1/package.json"; then
        echo "Installing npm's $1 $2 into $3" >&2
        npm install --prefix "$3" --no-save --no-audit --no-fund --ignore-scripts "$1@$2" >&2
    fi
}

# stage NAME COMMAND... runs the command and says how long it took.
stage() {
    local start=$SECONDS
    echo "== $1" >&2
    "${@:2}"
    echo "== $1 took $((SECONDS - start)) s" >&2
}
