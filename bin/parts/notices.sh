# shellcheck shell=sh
# The part of bin/release that writes the third-party notices of the jars in $build.

# Usage: look_up JAR-NAME; sets $licence and $remark.
look_up() {
    while IFS='|' read -r pattern licence remark; do
        pattern=${pattern%% *}
        # shellcheck disable=SC2254
        case $1 in $pattern)
            licence=${licence# }
            licence=${licence%% *}
            remark=${remark# }
            return 0
            ;;
        esac
    done <"$root/config/licenses.txt"
    fail "$1 has no known licence; look it up, and add a line to config/licenses.txt"
}

# Usage: copy_texts JAR FOLDER; shaded code has its texts in the same jar, or in a jar within it.
copy_texts() (
    unzip -Z1 "$1" | grep -iE '(licen[sc]e|notice|copying)[^/]*$|\.jar$' | grep -v '\.class$' | while IFS= read -r entry; do
        target=$2/${entry#META-INF/}
        mkdir -p "${target%/*}"
        unzip -p "$1" "$entry" >"$target"
        case $entry in *.jar)
            copy_texts "$target" "${target%.jar}"
            rm "$target"
            ;;
        esac
    done
)

# Usage: take_terms FILE LICENCE; the BSD licences differ only in the copyright lines above their terms.
take_terms() {
    sed -n '/^ *Redistribution and use/,$p' "$1" >"$texts/$2.txt"
    [ -s "$texts/$2.txt" ] || fail "$1 no longer holds the terms of $2"
}

describe_jar() {
    file=${1##*/}
    look_up "$file"
    library=${file%%-[0-9]*}
    # As in flink-shaded-asm-9-9.9.1, where the first number is part of the name.
    case ${file#"$library"-} in [0-9]-*) library=${file%%-[0-9].*} ;; esac
    number=${file#"$library"-}
    copy_texts "$1" "$texts/${file%.jar}"
    printf '\n%s %s\n    Licence: %s\n' "$library" "${number%.jar}" "$licence"
    if [ -d "$texts/${file%.jar}" ]; then
        printf '    Its texts, and those of the code that it holds: licenses/%s/\n' "${file%.jar}"
    elif [ -z "$remark" ] && [ "$licence" != Apache-2.0 ]; then
        fail "$file holds no text of its licence; give its copyright in config/licenses.txt"
    fi
    if [ -n "$remark" ]; then printf '%s\n' "$remark" | fold -s -w 110 | sed 's/^/    /; s/ *$//'; fi
}

# Usage: write_notices FOLDER
write_notices() {
    texts=$1/licenses
    mkdir "$texts"
    {
        echo "Jobplex comes with the libraries below, unchanged, in the folder lib. The terms of Apache-2.0,"
        echo "BSD-2-Clause and BSD-3-Clause are in the folder licenses."
        for jar in "$build"/*/*.jar; do
            case ${jar##*/} in dev.jobplex.* | cli-* | engine-flink-*) ;; *) describe_jar "$jar" ;; esac
        done
    } >"$1/THIRD-PARTY-NOTICES.txt"
    cp "$root/LICENSE" "$texts/Apache-2.0.txt"
    take_terms "$texts"/org.postgresql.postgresql-*/LICENSE BSD-2-Clause
    take_terms "$texts"/flink-shaded-asm-*/licenses/LICENSE.asm BSD-3-Clause
}
