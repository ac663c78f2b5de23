# shellcheck shell=bash disable=SC2154 # common.sh sets root
# Builds for other systems take their libraries from Debian's source packages, in place of FetchContent's downloads.

# FetchContent's name for each, and Debian's.
declare -A source_packages=(
    [CLI11]=cli11 [FMT]=fmtlib [GIFLIB]=giflib
    [GLFW]=glfw3 [GLM]=glm [HIGHWAY]=highway [IMGUI]=imgui [JSON]=nlohmann-json3 [LIBTIFF]=tiff
    [PUGIXML]=pugixml [SPNG]=libspng [STB]=libstb [TINYGLTF]=tinygltf [TINYOBJLOADER]=tinyobjloader [ZLIB]=zlib
    [ASSIMP]=assimp [IMATH]=imath [LIBPLIST]=libplist [LIBWEBP]=libwebp [OPENEXR]=openexr [SQUISH]=libsquish [YAML_CPP]=yaml-cpp
)

# Of these, the makers' own archive serves, without Debian's changes.
declare -A source_archives=([MD4C]=md4c)

# These are only headers, which their binary packages have too.
declare -A header_folders=([EXPECTED]=tl [FAST_FLOAT]=fast_float)

# The address and the release of the Debian mirror that this machine uses.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Origin: Debian' 'Label: Debian' 'Component: main' |
        grep -v -- '-[a-z]*$' | sort -u | head -n 1
}

# Unpacks those that are missing into build-sources/, and sets source_options for CMake. apt's own lists stay as they are.
fetch_sources() {
    local folder=$root/build-sources name apt
    install_packages dpkg-dev libutfcpp-dev "${build_packages[@]}"
    mkdir -p "$folder/lists/partial"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$folder/lists"
        -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o "APT::Sandbox::User=$(id -un)")
    if [[ ! -f $folder/sources.list ]]; then
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) main" >"$folder/sources.list"
        "${apt[@]}" update >&2
    fi
    source_options=(--no-warn-unused-cli -DFETCHCONTENT_FULLY_DISCONNECTED=ON -DPython3_EXECUTABLE=/usr/bin/python3
        -DFETCHCONTENT_SOURCE_DIR_GLAD=/usr/lib/python3/dist-packages)
    for name in "${!header_folders[@]}"; do
        mkdir -p "$folder/$name/include"
        cp -ru "/usr/include/${header_folders[$name]}" "$folder/$name/include"
        source_options+=("-DFETCHCONTENT_SOURCE_DIR_$name=$folder/$name")
    done
    for name in "${!source_archives[@]}"; do
        if [[ ! -d $folder/$name/source ]]; then
            mkdir -p "$folder/$name"
            (cd "$folder/$name" && "${apt[@]}" source --download-only --tar-only "${source_archives[$name]}" &&
                tar -xf ./*.orig.tar.* --one-top-level=source --strip-components=1) >&2 || exit
        fi
        source_options+=("-DFETCHCONTENT_SOURCE_DIR_$name=$folder/$name/source")
    done
    for name in "${!source_packages[@]}"; do
        if [[ ! -d $folder/$name/source ]]; then
            mkdir -p "$folder/$name"
            (cd "$folder/$name" && "${apt[@]}" source --download-only "${source_packages[$name]}" && dpkg-source -q -x ./*.dsc source) >&2 || exit
        fi
        source_options+=("-DFETCHCONTENT_SOURCE_DIR_$name=$folder/$name/source")
    done
}

# write_notices FILE NAME...: the licences of the libraries that a package has inside it, in Debian's words.
write_notices() {
    local name terms
    echo "Mote includes the libraries below. Each keeps its own licence." >"$1"
    for name in "${@:2}"; do
        terms=$root/build-sources/$name/source/debian/copyright
        [[ -z ${header_folders[$name]:-} ]] || terms=/usr/share/doc/lib$(tr 'A-Z_' 'a-z-' <<<"$name")-dev/copyright
        printf '\n==== %s ====\n\n%s\n' "$name" "$(<"$terms")" >>"$1"
    done
}
