# shellcheck shell=bash
# Shared by the scripts: where the project is, which Debian packages it needs, and how to build it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

build_packages=(
    g++ cmake make pkg-config python3-glad
    libglfw3-dev libegl-dev libgl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libimgui-dev libfreetype-dev libfontconfig-dev libglm-dev libstb-dev nlohmann-json3-dev libhwy-dev
    libcli11-dev libfmt-dev libexpected-dev libgif-dev libpugixml-dev libtinyobjloader-dev libtinygltf-dev
    libb64-dev libtiff-dev zlib1g-dev fonts-inter fonts-fork-awesome
)
# shellcheck disable=SC2034 # used by the scripts that source this file
{
    display_packages=(xvfb xauth xdotool)
    test_packages=(
        libgtest-dev libgmock-dev python3-jsonschema python3-xlib locales-all imagemagick "${display_packages[@]}"
        python3-numpy python3-pil ffmpeg love godot3-runner mono-mcs mono-runtime
    )
    lint_packages=(clang-format clang-tidy libomp-dev shellcheck)
}

# install_packages PACKAGE...: installs those that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not a Debian system, so nothing is installed. Mote needs the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        grep -qx installed <<<"$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null)" ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing Debian packages${as_root[*]:+ through sudo}: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build TARGET [CMAKE_OPTION...]: a Release build in build/. It prints to standard error, which keeps results clean.
build() {
    local target=$1
    shift
    install_packages "${build_packages[@]}"
    if (($#)) || [[ ! -f $root/build/CTestTestfile.cmake ]]; then
        cmake -S "$root" -B "$root/build" -DCMAKE_BUILD_TYPE=Release -DMOTE_FETCH=OFF "$@" >&2
    fi
    cmake --build "$root/build" --target "$target" --parallel "$(nproc)" >&2
}
