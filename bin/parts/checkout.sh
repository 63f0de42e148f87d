# shellcheck shell=sh
# The part of bin/jobplex that builds whatever is missing or stale in a checkout.
#
# Maven works on a copy of the sources, so it never touches the modules' target folders. Each build gets a folder of
# its own under .build, so a running member keeps its jars.

builds=$root/.build

# Sets $build, and succeeds if no source has been touched since it was made. A folder's date reveals a deletion.
is_current() {
    [ -f "$builds/current" ] && read -r name <"$builds/current" && build=$builds/$name && [ -d "$build" ] &&
        [ -z "$(find "$root/bin/jobplex" "$root/bin/parts" "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main \
            -newer "$builds/current")" ]
}

fingerprint() {
    find bin/jobplex bin/parts pom.xml ./*/pom.xml ./*/src/main -type f -exec cksum {} + | sort | cksum | tr ' ' -
}

# Usage: run_maven FOLDER ARGUMENT...; it builds a copy of the sources in that folder.
run_maven() {
    command -v mvn >/dev/null || fail "Maven is needed to build Jobplex, and there is no mvn on the PATH"
    work=$1
    shift
    rm -rf "$work"
    mkdir "$work"
    tar -cf - .mvn pom.xml ./*/pom.xml ./*/src/main | tar -xmf - -C "$work"
    # From Java 24 on, Maven's own libraries draw warnings.
    quiet='-Djansi.noreset=true --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow'
    (cd "$work" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 $quiet ${MAVEN_OPTS:-}" \
        mvn --batch-mode --quiet -Plauncher -DskipTests "$@") || fail "the build failed"
}

# Moves the jars that run_maven has made to $build.
gather_jars() {
    # What every command needs comes first on the class path, which spares opening the other jars.
    mkdir -p "$work/done/first"
    mv "$work/cli/target/lib" "$work/done/rest"
    mv "$work"/cli/target/cli-*.jar "$work"/done/rest/dev.jobplex.* "$work"/done/rest/info.picocli.* \
        "$work"/done/rest/com.fasterxml.jackson.core.* "$work/done/first"
    # Flink's jars are on the class path of its own processes alone. A member loads them if a step needs them.
    mv "$work/engine-flink/target/lib" "$work/done/flink"
    mv "$work"/engine-flink/target/engine-flink-*.jar "$work/done/flink"
    mv "$work/done" "$build"
}

compile() {
    require_java
    echo "Building Jobplex; the first time, Maven also downloads its libraries." >&2
    run_maven "$builds/work" -pl cli,engine-flink -am package
    gather_jars
    rm -rf "$work"
}

# Keeps the build before this one, which a command may be about to start from, and any that a process names.
remove_old_builds() {
    [ -d /proc/self ] || return 0
    for old in "$builds"/[0-9]*; do
        if [ "$old" != "$build" ] && [ "$old" != "$1" ] &&
            ! printf '%s\n' "$old/" | grep -qsFf - /proc/[0-9]*/cmdline; then
            rm -rf "$old"
        fi
    done
}

refresh() {
    cd "$root"
    if command -v flock >/dev/null; then
        flock -n 9 || { echo "Waiting for another build of Jobplex." && flock 9; }
    fi
    build=''
    if is_current; then return; fi
    previous=$build
    # Dated before the sources are read, so that an edit during the build is noticed next time.
    : >"$builds/started"
    name=$(fingerprint)
    build=$builds/$name
    if [ ! -d "$build" ]; then
        compile 9>&-
        . "$root/bin/parts/class-data.sh"
        archive_classes "$build/classes.jsa" >/dev/null 2>&1 9>&- || true
        remove_old_builds "$previous"
    fi
    echo "$name" >"$builds/next"
    touch -r "$builds/started" "$builds/next"
    mv -f "$builds/next" "$builds/current"
}

# Sets $build and $classes.
find_build() {
    if ! is_current; then
        { mkdir -p "$builds" 2>/dev/null && [ -w "$builds" ]; } || fail "cannot build, because $builds is not writable"
        (refresh) 9>"$builds/lock" </dev/null >&2
        read -r name <"$builds/current"
        build=$builds/$name
    fi
    classes=$build/classes.jsa
}
