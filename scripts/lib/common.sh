# shellcheck shell=bash
# Shared by the scripts: where the project is, which Debian packages it needs, and how to build it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

build_packages=(
    g++ cmake make pkg-config python3-glad
    libglfw3-dev libegl-dev libgl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libimgui-dev libfreetype-dev libfontconfig-dev libglm-dev libstb-dev nlohmann-json3-dev libhwy-dev
    libcli11-dev libfmt-dev libexpected-dev libgif-dev libpugixml-dev libtinyobjloader-dev libtinygltf-dev
    libfast-float-dev libmd4c-dev libspng-dev libtiff-dev zlib1g-dev
    libassimp-dev libopenexr-dev libplist-dev libsquish-dev libwebp-dev libyaml-cpp-dev fonts-inter fonts-fork-awesome
)
# shellcheck disable=SC2034 # used by the scripts that source this file
{
    display_packages=(xvfb xauth xdotool)
    test_packages=(
        libgtest-dev libgmock-dev python3-jsonschema python3-xlib locales-all imagemagick "${display_packages[@]}"
        python3-numpy python3-pil ffmpeg love godot3-runner mono-devel glslang-tools assimp-utils
    )
    sanitizer_packages=(clang libclang-rt-dev libomp-dev libgtest-dev libgmock-dev)
    lint_packages=(clang-format clang-tidy libomp-dev shellcheck flake8)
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
        cmake -S "$root" -B "$root/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DMOTE_FETCH=OFF "$@" >&2
    fi
    cmake --build "$root/build" --target "$target" --parallel "$(nproc)" >&2
}

# build_preset PRESET TARGETS [CMAKE_OPTION...]: one of CMakePresets.json, in build-PRESET/.
build_preset() {
    local targets
    read -ra targets <<<"$2"
    install_packages "${build_packages[@]}"
    cmake -S "$root" --preset "$1" "${@:3}" >&2
    cmake --build "$root/build-$1" --target "${targets[@]}" --parallel "$(nproc)" >&2
}

# program_tests MODULE...: some of tests/programs, with Debian's Python.
program_tests() { (cd "$root/tests/programs" && /usr/bin/python3 -B -m unittest "$@"); }

# conda_environment NAME PACKAGE...: makes build-conda/NAME. Fails, saying that it was skipped, without micromamba.
conda_environment() {
    if ! command -v micromamba >/dev/null; then
        echo "Skipped: ${*:2} would come from conda-forge, and micromamba is missing."
        return 1
    fi
    [[ -d $root/build-conda/$1 ]] || micromamba create -y -q -p "$root/build-conda/$1" -c conda-forge "${@:2}" >&2 || exit
}
