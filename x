#!/usr/bin/env bash
# Installs what is missing, then plays or checks Tiltcade.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
peer=(--manifest-path "$root/tools/peer-window/Cargo.toml")
cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/tiltcade
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

print_status() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf 'x: %s\n' "$*" >&2 && exit 1; }
has_command() { command -v "$1" >/dev/null; }

print_usage() {
    cat <<'END'
./x run [ARGS]     build the simulator and run it, e.g. ./x run maze --board watch
./x test           run every check
./x test quick     run the lints and the fast host tests
./x bench [ARGS]   measure every figure of docs/speed.md, e.g. ./x bench window --json
./x pictures       regenerate the pictures in docs/, and the contact sheets in target/sheets
END
}

is_installed() {
    case $1 in
    build-essential) has_command cc ;;
    libsdl2-dev) pkg-config --exists sdl2 2>/dev/null ;;
    libudev-dev) [[ $(uname) != Linux ]] || pkg-config --exists libudev 2>/dev/null ;;
    libunicorn-dev) pkg-config --exists unicorn 2>/dev/null ;;
    xvfb) has_command Xvfb ;;
    *) has_command "$1" ;;
    esac
}

# The arguments are Debian package names.
install_packages() {
    local missing=() sudo=() package
    for package; do is_installed "$package" || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    has_command apt-get || fail "install what Debian calls: ${missing[*]}. docs/installing.md has their names elsewhere"
    if ((EUID != 0)); then
        has_command sudo || fail "as root, run: apt-get install ${missing[*]}"
        sudo=(sudo)
    fi
    print_status "Installing ${missing[*]}${sudo:+ (with sudo)}"
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2
}

is_rust_new_enough() {
    local found
    found=$(rustc --version 2>/dev/null | cut -d' ' -f2) || return 1
    [[ $(printf '%s\n' "$rust_version" "$found" | sort -V | head -n1) == "$rust_version" ]]
}

install_rust() {
    is_rust_new_enough && return
    # A distribution's older Rust may come first on the path.
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    if ! has_command rustup; then
        install_packages curl
        print_status "Installing rustup from https://rustup.rs into your home directory"
        curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain stable >&2
    fi
    is_rust_new_enough && return
    print_status "Installing Rust $rust_version beside your own"
    rustup toolchain install "$rust_version" >&2
    export RUSTUP_TOOLCHAIN=$rust_version
}

install_simulator_dependencies() {
    install_packages build-essential pkg-config libsdl2-dev libudev-dev
    install_rust
}

install_test_tools() {
    install_packages xvfb xdotool git libunicorn-dev
    cargo fmt --version &>/dev/null && cargo clippy --version &>/dev/null || rustup component add rustfmt clippy
    # With micromamba, `tiltcade build` takes Rust's source from conda-forge.
    if ! has_command micromamba; then
        print_status "Installing Rust's source, to build for the boards"
        rustup component add rust-src
    fi
}

install_renode() {
    export TILTCADE_RENODE=${TILTCADE_RENODE:-$cache_directory/renode}
    [[ -x $TILTCADE_RENODE/bin/renode ]] && return
    has_command micromamba || fail "Renode is not installed in $TILTCADE_RENODE, and installing it needs micromamba: see docs/renode.md"
    print_status "Installing Renode from conda-forge into $TILTCADE_RENODE"
    micromamba create --yes --quiet --prefix "$TILTCADE_RENODE" --channel conda-forge renode-cli=1.16.1
}

run_step() {
    print_status "$* ($((SECONDS / 60)) min so far)"
    "$@"
}

run_lints() {
    run_step cargo fmt --all --check
    # Alone, these build as in firmware, without the features that the simulator enables.
    run_step cargo check --locked -p tiltcade -p tiltcade-firmware
    run_step cargo clippy --locked -p tiltcade -p tiltcade-firmware -- -D warnings
    run_step cargo clippy --locked -p external-games --all-targets -- -D warnings
    run_step cargo clippy --locked --workspace --all-targets -- -D warnings
    # `--all-targets` omits a test that has `test = false`, even if it is named too.
    run_step cargo clippy --locked --workspace --test firmware -- -D warnings
}

run_quick_tests() {
    run_step cargo test --locked --workspace --no-fail-fast --lib --test boards --test games --test cli \
        --test abi --test play --test replay --test tutorial -- --skip soak:: --skip at_every_byte
}

check_frontend_for_wasm() {
    local target=wasm32-unknown-unknown source
    local check=(cargo check --locked -p tiltcade-frontend --target "$target")
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        run_step "${check[@]}"
        return
    fi
    # Without rustup's rust-src, the firmware tests have fetched the source into the cache.
    source=$(rustc --print sysroot)
    [[ -d $source/lib/rustlib/src ]] || source=$cache_directory/rust-src-$(rustc --version | cut -d' ' -f2)
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library \
        run_step "${check[@]}" -Zbuild-std=std,panic_abort --target-dir target/wasm
}

run_all_checks() {
    run_lints
    run_step cargo fmt --check "${peer[@]}"
    run_step cargo clippy --locked "${peer[@]}" --target-dir target -- -D warnings
    RUSTDOCFLAGS='-D warnings' run_step cargo doc --locked --workspace --no-deps
    # The firmware tests install espflash and Rust's source, which the later checks need too.
    run_step cargo test --locked --workspace --test firmware
    check_frontend_for_wasm
    run_step cargo test --locked --workspace --no-fail-fast
}

# Arguments may name files, so this keeps the caller's directory.
run_simulator() {
    cargo run --release --locked --manifest-path "$root/Cargo.toml" -p tiltcade-sim -- "$@"
}

# The windows open under Xvfb, so that the user's compositor is not measured.
run_benchmarks() {
    cargo build --release --locked "${peer[@]}" --target-dir target
    xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' \
        cargo bench --locked -p tiltcade-sim --bench full --target-dir target -- "$@"
}

generate_pictures() {
    cargo run -p tiltcade-emulator --example pictures target/sheets
    cp target/sheets/games.png docs/pictures/
    run_simulator flappy --seed 3 --lang en --autoplay --headless --ticks 480 --gif docs/pictures/flappy.gif
    run_simulator maze --seed 3 --lang en --autoplay --headless --ticks 1100 --gif docs/pictures/maze.gif
}

command=${1:-help}
shift || true
case $command in
run)
    install_simulator_dependencies
    run_simulator "$@"
    ;;
test)
    case ${1:-all} in
    all) install_renode ;;
    quick) ;;
    *) print_usage >&2 && exit 2 ;;
    esac
    install_simulator_dependencies
    install_test_tools
    cd "$root"
    if [[ ${1:-all} == all ]]; then
        run_all_checks
    else
        run_lints
        run_quick_tests
    fi
    ;;
bench)
    install_simulator_dependencies
    install_test_tools
    # Only the `renode` part uses Renode, and that part fails without it.
    if has_command micromamba; then install_renode; fi
    install_packages xauth
    cd "$root"
    run_benchmarks "$@"
    ;;
pictures)
    install_simulator_dependencies
    cd "$root"
    generate_pictures
    ;;
help | -h | --help) print_usage ;;
*) print_usage >&2 && exit 2 ;;
esac
