# Shared by the scripts: packages and building. The caller sets $root to the checkout.
# shellcheck shell=sh disable=SC2034,SC2154

# Debian's and Ubuntu's names.
program_packages="gcc libc6-dev meson ninja-build pkg-config python3-glad libglfw3-dev libcglm-dev
    libstb-dev libjansson-dev libdeflate-dev libexif-dev libfribidi-dev fonts-dejavu-core
    libpng-dev libopenexr-dev libegl1 libgl1 libgl1-mesa-dri"
map_packages="g++ libosmium2-dev libyajl-dev libgeos-dev libproj-dev libexpat1-dev liblz4-dev
    libbz2-dev libzip-dev libtiff-dev libgeotiff-dev libutf8proc-dev zlib1g-dev tzdata"
model_packages="libassimp-dev libmeshoptimizer-dev"
program_packages="$program_packages $map_packages $model_packages"
test_packages="libcriterion-dev g++ xvfb xauth xdotool ffmpeg assimp-utils locales groff-base
    bzip2 zip osmium-tool"

say() {
    echo "$(basename "$0"): $*" >&2
}

# Whether any of a row's probes in packages.txt finds what it looks for.
found_by() {
    for probe in $(echo "$1" | tr '|' ' '); do
        case $probe in
        program:*) command -v "${probe#*:}" ;;
        font:*) find /usr/share/fonts -name "${probe#*:}" | grep . ;;
        package:*) pkg-config --exists "${probe#*:}" ;;
        header:*) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "${probe#*:}" | cc -E - ;;
        esac >/dev/null 2>&1 && return
    done
    return 1
}

# Without apt, names what is missing, and its packages where the system is known. The build goes on
# regardless, as it may need less or find more. One unknown name would stop a whole installation, so
# the doubtful ones are left out of the command.
advise_packages() {
    system=Fedora installer='dnf install'
    if ! command -v dnf >/dev/null && command -v pacman >/dev/null; then
        system=Arch installer='pacman -S'
    fi
    lacking='' certain='' doubtful=''
    while read -r debian probes fedora arch; do
        case " $* " in
        *" $debian "*) found_by "$probes" && continue ;;
        *) continue ;;
        esac
        first=${probes%%|*}
        lacking="$lacking ${first#*:}"
        [ $system = Arch ] && name=$arch || name=$fedora
        case $name in
        *\?) doubtful="$doubtful ${name%\?}" ;;
        *) certain="$certain $name" ;;
        esac
    done <"$root/scripts/packages.txt"
    if [ -z "$lacking" ]; then
        return
    fi
    say "not found:$lacking. Install them as root, with Mesa or your GPU's driver."
    if [ -n "$certain" ]; then
        printf 'On %s:\n    %s\n' $system "$installer$certain" >&2
    fi
    if [ -n "$doubtful" ]; then
        echo "$system may lack these, or call them otherwise. Try each alone, or else build it:" >&2
        echo "   $doubtful" >&2
    fi
}

# Installs those of the named packages that are missing, saying so first.
need_packages() {
    if [ -n "${CITYMARK_NO_INSTALL:-}" ]; then
        return
    fi
    if ! command -v apt-get >/dev/null; then
        advise_packages "$@"
        return
    fi
    missing=
    for package; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null |
            grep -q ' installed$' || missing="$missing $package"
    done
    if [ -z "$missing" ]; then
        return
    fi
    say "installing what is missing, with apt-get:$missing"
    as_root=
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
    fi
    if [ -z "$as_root" ] || { command -v sudo >/dev/null && sudo true; }; then
        $as_root apt-get update -qq >&2 || true # one broken source need not stop the others
        # shellcheck disable=SC2086
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            $missing </dev/null >&2 && return
    fi
    say "could not install them. Have this run as root, then try again:"
    echo "    apt-get update && apt-get install$missing" >&2
    say "if you have them from elsewhere, set CITYMARK_NO_INSTALL=1"
    exit 1
}

# private_apt FOLDER ARGUMENT...: apt-get with FOLDER/sources.list, leaving the system's state alone.
private_apt() {
    apt_home=$1
    shift
    mkdir -p "$apt_home/lists/partial"
    : >"$apt_home/status"
    apt-get -qq -o Dir::Etc::SourceList="$apt_home/sources.list" -o Dir::Etc::SourceParts=- \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$apt_home/lists" \
        -o Dir::State::status="$apt_home/status" -o Dir::Cache="$apt_home" "$@"
}

# build/ in the checkout or, where that belongs to someone else, a folder in the user's cache.
build_folder=${CITYMARK_BUILD:-$root/build}
if ! mkdir -p "$build_folder" 2>/dev/null || [ ! -w "$build_folder" ]; then
    build_folder=${XDG_CACHE_HOME:-$HOME/.cache}/citymark/$(echo "$root" | cksum | cut -d' ' -f1)
fi

# Shows a command's output only if it fails.
quietly() {
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" | grep -v '^\[[0-9]*/[0-9]*\]' >&2
        return 1
    }
}

# configure FOLDER [MESON OPTION...]
configure() {
    folder=$1
    shift
    if [ ! -f "$folder/build.ninja" ]; then
        quietly meson setup "$folder" "$root" "$@"
    elif [ $# -gt 0 ]; then
        quietly meson configure "$folder" "$@"
    fi
}

# compile FOLDER [TARGET...]: shows progress on a terminal, and leaves standard output alone.
compile() {
    if [ -t 2 ] && ! ninja -n -C "$@" 2>&1 | grep -q 'no work to do'; then
        ninja -C "$@" >&2
    else
        quietly ninja -C "$@"
    fi
}
