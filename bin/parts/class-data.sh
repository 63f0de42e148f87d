# The part of bin/jobplex that makes a class data archive of the jars in $build. It shortens the start of every command,
# and all is well without it.

# Usage: archive_classes FILE
archive_classes() {
    trial=$(mktemp -d) || return
    # Only G1 puts objects in the archive, but Java refuses two collectors.
    case ${JAVA_TOOL_OPTIONS:-} in *-XX:+Use*GC*) dumper='' ;; *) dumper=-XX:+UseG1GC ;; esac
    # Picocli's bytecode is so old that Java leaves out each of its classes that a line with @ makes it link.
    "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$trial/loaded" -Dfile.encoding=UTF-8 \
        -cp "$build/first/*:$build/rest/*" dev.jobplex.cli.Rehearsal "$trial/home" &&
        sed '/^@.* picocli\//d; / source: /d' "$trial/loaded" >"$trial/wanted" &&
        "$java" -Xshare:dump -Xmx1g ${dumper:+"$dumper"} -XX:SharedClassListFile="$trial/wanted" \
            -XX:SharedArchiveFile="$1.tmp" -cp "$build/first/*:$build/rest/*" &&
        mv -f "$1.tmp" "$1"
    rm -rf "$trial"
}
