# shellcheck shell=bash disable=SC2154 # common.sh sets root, and sources.sh source_options
# Builds the Godot add-on. Source common.sh and sources.sh first.

# build_godot_library PRESET: against the header that the engine writes, with every other library inside it.
build_godot_library() {
    if [[ ! -f $root/build-godot4/gdextension_interface.h ]]; then
        mkdir -p "$root/build-godot4"
        (cd "$root/build-godot4" && "$root/scripts/lib/godot4" --headless --dump-gdextension-interface >&2)
    fi
    fetch_sources
    build_preset "$1" mote_godot "${source_options[@]}" -DMOTE_WERROR=ON
}

# stage_godot_addon FOLDER: makes FOLDER anew, with addons/mote for Linux in it.
stage_godot_addon() {
    rm -rf "$1"
    mkdir -p "$1/addons/mote/bin"
    cp -r "$root/bindings/godot/addons" "$1"
    cp "$root/LICENSE" "$1/addons/mote"
    cp "$root/docs/godot.md" "$1/addons/mote/README.md"
    strip -o "$1/addons/mote/bin/libmote_godot.so" "$root/build-godot/libmote_godot.so"
}
