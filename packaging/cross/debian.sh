# shellcheck shell=bash
# Fetches Debian's packages without installing them, and without changing the system's lists of packages.

# private_apt FOLDER ARCHITECTURE: defines the command "${apt[@]}", for which nothing is installed yet. It uses
# the archive from which this system gets its own libraries, and keeps its state in FOLDER.
private_apt() {
    local state=$1 archive section
    read -r _ _ _ _ archive section _ < <(apt-cache madison libsimdjson-dev) || {
        echo "apt knows no libsimdjson-dev; run apt-get update" >&2
        exit 1
    }
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    printf "%s $archive ${section%/*} ${section##*/}\n" deb deb-src >"$state/sources.list"
    touch "$state/status"
    apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::Cache=$state"
        -o "Dir::State=$state" -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status")
    "${apt[@]}" update
}

# unpack_packages FOLDER FILE.deb...
unpack_packages() {
    local file
    mkdir -p "$1"
    for file in "${@:2}"; do
        dpkg-deb --extract "$file" "$1"
    done
}
