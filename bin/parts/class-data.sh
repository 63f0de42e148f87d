# The part of bin/jobplex that makes a class data archive of the jars in $build. It shortens the start of every command,
# and all is well without it.

# Runs a command and notes the classes that it loads.
rehearse() {
    JOBPLEX_HOME=$trial/home JOBPLEX_URL='' "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$trial/$1.classes" \
        -cp "$build/first/*:$build/rest/*" dev.jobplex.cli.Main "$@"
}

# Usage: archive_classes FILE
archive_classes() {
    trial=$(mktemp -d)
    printf '%s\n' '//TRIAL    JOB' '//COPY     EXEC PGM=IEBGENER' '//SYSPRINT DD SYSOUT=*' '//SYSIN    DD DUMMY' \
        '//SYSUT2   DD DSN=TRIAL.DATA,DISP=(NEW,CATLG)' '//SYSUT1   DD *' 'TRIAL' >"$trial/job"
    rehearse --help
    rehearse run --timeout 60 "$trial/job"
    # Later JDKs number the classes, and the numbers of two lists would clash.
    sed -n 's/ id: [0-9]*$//; / source: /!p' "$trial"/*.classes >"$trial/all"
    "$java" -Xshare:dump -Xmx1g -XX:SharedClassListFile="$trial/all" -XX:SharedArchiveFile="$1.tmp" \
        -cp "$build/first/*:$build/rest/*" && mv -f "$1.tmp" "$1"
    rm -rf "$trial"
}
