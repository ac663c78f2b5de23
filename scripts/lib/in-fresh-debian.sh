# shellcheck shell=bash
# The part of scripts/check/fresh-debian that runs inside the new root.
set -euo pipefail
cd /mote
scripts/run render presets/fire.mote.json --time 1 -o /tmp/first.png
scripts/test
scripts/package linux
cp dist/* /tmp

cd /
rm -rf /mote
export DEBIAN_FRONTEND=noninteractive
apt-get purge -y -qq --autoremove g++ cmake 'lib*-dev' fonts-inter fonts-fork-awesome >/dev/null
apt-get install -y -qq --no-install-recommends libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri >/dev/null

# use PREFIX
use() {
    local preset=$1/share/mote/presets/fire.mote.json
    cd "$(mktemp -d)"
    "$1/bin/mote" render "$preset" --time 1 -o fire.png
    cmp fire.png /tmp/first.png
    "$1/bin/mote" bake "$preset" --frames 4 --fps 10 --size 64x64 -o sheet.png
    "$1/bin/mote" atlas sheet.json >/dev/null
    # shellcheck disable=SC2016 # the inner shell expands it
    xvfb-run --auto-servernum sh -c '"$1" "$2" & timeout 60 xdotool search --sync --name "fire.mote.json - Mote"; found=$?; kill $!; exit $found' \
        sh "$1/bin/mote" "$preset"
    echo "$1: Mote opens, renders and bakes."
}

tar -xf /tmp/mote-*.tar.gz -C /opt
use /opt/mote-*
apt-get install -y -qq --no-install-recommends /tmp/mote_*.deb >/dev/null
use /usr
