# shellcheck shell=sh
# The part of bin/jobplex that finds the jars of an unpacked release, and their class data archive.
#
# An archive fits one JVM and one installation, and the installation may be read-only. So each user has a cache, with
# a folder for each such pair. Its links say what it was made for, and are tested without starting a process.

# Usage: remember FILE LINK
remember() {
    ln -s "$1" "$2" && touch -r "$1" "$2.date"
}

# Usage: is_remembered FILE LINK; an upgrade in place changes the file's date, though perhaps to an earlier one.
is_remembered() {
    [ "$1" -ef "$2" ] && [ -f "$2.date" ] && ! [ "$1" -nt "$2.date" ] && ! [ "$1" -ot "$2.date" ]
}

# Drops what belongs to a JVM or release that is gone, and attempts that have come to nothing in an hour.
prune_cache() {
    find "$cache" -mindepth 1 -maxdepth 1 -type d -name 'classes-*' -mmin +60 | while IFS= read -r old; do
        if ! { [ -f "$old/classes.jsa" ] && is_remembered "$old/java" "$old/java" &&
            is_remembered "$old/jars" "$old/jars"; }; then
            rm -rf "$old"
        fi
    done
}

# Of several commands that start at once, only one can make the folder.
fill_cache() {
    prune_cache
    entry=$cache/classes-$name-$(ls -ilLd "$java" "$build" | cksum | tr ' ' -)
    mkdir "$entry" || return 0
    remember "$java" "$entry/java"
    remember "$build" "$entry/jars"
    . "$root/bin/parts/class-data.sh"
    archive_classes "$entry/classes.jsa"
}

# Sets $build and $classes. A command never waits for the archive; the first one starts its making.
find_build() {
    [ -r "$root/lib/current" ] || fail "$root/lib/current is missing or cannot be read; unpack the release again"
    read -r name <"$root/lib/current"
    build=$root/lib/$name
    cache=${JOBPLEX_CACHE:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/jobplex}
    for entry in "$cache/classes-$name"-*; do
        classes=$entry/classes.jsa
        # An archive is code, so another user's is never loaded.
        if [ -O "$classes" ] && is_remembered "$java" "$entry/java" && is_remembered "$build" "$entry/jars"; then
            return 0
        fi
    done
    classes=''
    require_java
    # Under sudo, HOME may still be another user's.
    nearest=$cache
    while [ -n "$nearest" ] && [ "$nearest" != "${nearest%/*}" ] && [ ! -d "$nearest" ]; do nearest=${nearest%/*}; done
    case $cache in /*) ;; *) return 0 ;; esac
    if [ -O "$nearest" ] && (umask 077 && mkdir -p "$cache") 2>/dev/null; then
        # Through a subshell, so that Java does not inherit a child which it would never wait for.
        (cd / && trap '' HUP && { fill_cache & }) </dev/null >/dev/null 2>&1
    fi
}
