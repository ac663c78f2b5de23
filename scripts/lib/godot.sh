# shellcheck shell=bash disable=SC2154 # common.sh sets root, and sources.sh source_options
# Builds the Godot add-on. Source common.sh and sources.sh first.

dump_godot_header() {
    mkdir -p "$root/build-godot4"
    [[ -f $root/build-godot4/gdextension_interface.h ]] ||
        (cd "$root/build-godot4" && "$root/scripts/lib/godot4" --headless --dump-gdextension-interface >&2)
}

# check_godot_scripts: Godot's own type check, with a declaration that lacks a type as an error.
# Empty methods stand in for the library's, so that nothing need be built.
check_godot_scripts() {
    local project=$root/build-godot4/checked script
    rm -rf "$project"
    mkdir -p "$project"
    cp -r "$root/bindings/godot/addons" "$project"
    rm "$project/addons/mote/mote.gdextension"
    printf '%s\n' config_version=5 '[debug]' gdscript/warnings/untyped_declaration=2 'gdscript/warnings/directory_rules={}' \
        >"$project/project.godot"
    {
        echo "class_name MoteNative"
        grep -ohP '\{"\K\w+(?=", \d, \w+\})' "$root"/src/godot/*.cpp | sed 's/.*/static func &(..._given: Array) -> Variant: return null/'
    } >"$project/native.gd"
    "$root/scripts/lib/godot4" --headless --path "$project" --import >/dev/null 2>&1
    for script in "$project"/addons/mote/{,internal/}*.gd; do
        "$root/scripts/lib/godot4" --headless --no-header --path "$project" --check-only --script "res://${script#"$project"/}" || return
    done
}

# build_godot_library PRESET: against the header that the engine writes, with every other library inside it.
build_godot_library() {
    dump_godot_header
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
