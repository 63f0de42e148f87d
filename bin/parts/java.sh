# shellcheck shell=sh
# The part of bin/jobplex that sets $java to the file of the java command, and the locale that it needs.

java=${JAVA_HOME:-}/bin/java
if [ -z "${JAVA_HOME:-}" ] || [ ! -x "$java" ]; then
    java=''
    # By hand, since the output of "command -v" costs a process.
    folders=${PATH:-}:
    while [ -n "$folders" ] && [ -z "$java" ]; do
        folder=${folders%%:*}
        folders=${folders#*:}
        if [ -f "${folder:-.}/java" ] && [ -x "${folder:-.}/java" ]; then java=${folder:-.}/java; fi
    done
    [ -n "$java" ] || fail "Java 17 or later is needed, and there is no java on the PATH or in JAVA_HOME"
fi
case $java in /*) ;; *) java=$PWD/$java ;; esac

# Java decodes file names and arguments by the locale, and loses all but ASCII under LANG=C.
if [ -d /proc/self ]; then LC_ALL=C.UTF-8; else LC_ALL=en_US.UTF-8; fi
export LC_ALL

# Starts a JVM, so it is kept from the path of an ordinary command.
require_java() {
    case $root in *:*) fail "Java cannot load jars from $root, because the path has a colon" ;; esac
    feature=$("$java" -version 2>&1 </dev/null | sed -n 's/.* version "\([0-9]*\).*/\1/p')
    [ "${feature:-0}" -ge 17 ] || fail "Java 17 or later is needed, and $java is older; set JAVA_HOME"
}
