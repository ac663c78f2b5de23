# shellcheck shell=bash disable=SC2154 # common.sh sets root, and sources.sh source_options
# Builds and checks the npm package. Source common.sh and sources.sh first.

web=$root/bindings/web

# install_web_tools: the compiler, the linter, the engines and the browser's driver, in bindings/web/node_modules.
install_web_tools() {
    command -v npm >/dev/null || install_packages nodejs npm
    [[ $web/node_modules/.package-lock.json -nt $web/package-lock.json ]] ||
        npm ci --prefix "$web" --silent --no-audit --no-fund >&2
}

# build_web_module: build-web/mote.wasm. Debian 12's Emscripten has no C++20 ranges.
build_web_module() {
    conda_environment emscripten-web emscripten=3.1.58 >&2 || exit
    local in_emscripten=(micromamba run -p "$root/build-conda/emscripten-web")
    fetch_sources
    "${in_emscripten[@]}" emcmake cmake -S "$root" --preset web "${source_options[@]}" >&2
    "${in_emscripten[@]}" cmake --build "$root/build-web" --target mote_web --parallel "$(nproc)" >&2
}

# build_web_package: dist/mote-web.tgz.
build_web_package() {
    build_web_module
    install_packages xz-utils
    install_web_tools
    local staged=$root/build-web/package
    rm -rf "$staged"
    "$web/node_modules/.bin/tsc" --project "$web" --outDir "$staged" --emitDeclarationOnly
    "$web/node_modules/.bin/tsc" --project "$web" --outDir "$staged" --declaration false --removeComments
    node "$web/embed.js" "$root" "$staged"
    cp "$root/LICENSE" "$staged"
    write_notices "$staged/THIRD_PARTY.txt" EXPECTED FMT GLM HIGHWAY JSON SPNG STB ZLIB
    cp "$root/docs/web.md" "$staged/README.md"
    mkdir -p "$root/dist"
    mv "$staged/$(cd "$staged" && npm pack --silent)" "$root/dist/mote-web.tgz"
    echo "$root/dist/mote-web.tgz"
}
