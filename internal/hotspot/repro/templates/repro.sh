#!/bin/sh
{{range .Header}}# {{.}}
{{end -}}
#
# Needs only a JDK: JAVA_HOME, or else the one on PATH. Exits 1 if the bug shows,
# 0 if it does not, and 125 if it cannot tell, as git bisect run expects.
# Set RUNS for more tries, LIMIT for the seconds of each, and KEEP=1 to keep the files.

# The flags that the bug needs.
set --{{range .Flags}} \
    {{quote .}}{{end}}

# These bound the JVM, and keep its own messages out of the program's output.
set -- -Xmx512m -XX:-UsePerfData -XX:-CreateCoredumpOnCrash -XX:+UnlockDiagnosticVMOptions \
    -XX:+UnlockExperimentalVMOptions -XX:+DisplayVMOutputToStderr -Xlog:disable "$@"
{{- if .Stderr}} -XX:-DisplayVMOutput{{end}}
{{- if .Inputs}}

# The program finds its input files here.
inputs=${INPUTS:-}
[ -n "$inputs" ] || inputs={{quote .Inputs}}
{{- end}}

finish() {
    printf '%s\n' "$2"
    exit "$1"
}

unsure() { finish 125 "cannot tell: $1"; }

clean_up() {
    [ -z "$child" ] || kill -9 "$child" "$watchdog" 2>/dev/null
    if [ -n "$KEEP" ]; then printf 'the files are in %s\n' "$work"; else rm -rf "$work"; fi
}

# limited SECONDS COMMAND... leaves the files stdout, stderr and maybe timed-out, and sets status.
limited() {
    left=$1
    shift
    rm -f timed-out
    "$@" >stdout 2>stderr </dev/null &
    child=$!
    (
        while [ "$left" -gt 0 ] && kill -0 $$; do
            sleep 1
            left=$((left - 1))
        done
        true >timed-out
        kill -9 "$child"
    ) >/dev/null 2>&1 &
    watchdog=$!
    wait "$child" 2>/dev/null
    status=$?
    kill -9 "$watchdog" 2>/dev/null
    wait "$watchdog" 2>/dev/null
    child=
}

starts() {
    limited 60 "${bin}java" "$@" -Xint -version
    [ "$status" -eq 0 ]
}

# run FILE SECONDS FLAG... writes the program's output, exit status and uncaught exception to FILE.
run() {
    file=$1 seconds=$2
    shift 2
    limited "$seconds" "${bin}java" "$@" -cp {{quote .ClassPath}} {{join .Command}}
    {
        cat stdout
        printf '\nexit status %s\n' "$status"
        sed -n 's/^Exception in thread "main" \([^: ]*\).*/uncaught \1/p' stderr
{{- if .Stderr}}
        grep -Ev '^[[:space:]]+at ' stderr
{{- end}}
    } >"$file"
    if grep -Eq '^uncaught java.lang.(StackOverflow|OutOfMemory)Error' "$file" || grep -qs 'insufficient memory' hs_err*.log; then
        unsure "the JVM ran out of stack or memory"
    fi
}

crashed() {
    for report in hs_err*.log; do [ -e "$report" ] && return; done
    case $status in 132 | 133 | 134 | 135 | 136 | 139) ! grep -qsx "exit status $status" expected ;; *) false ;; esac
}

interpret() {
    file=$1
    shift
    run "$file" 600 "$@" -Xint
    if [ -e timed-out ] || [ "$status" -eq 137 ] || crashed || grep -q '^Error: Could not' stderr; then
        cat stderr
        unsure "the program does not finish in the interpreter"
    fi
}

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || unsure "no folder for $0"
bin=
if [ -n "$JAVA_HOME" ]; then
    bin=$(CDPATH='' cd -- "$JAVA_HOME/bin" && pwd)/ || unsure "JAVA_HOME is no JDK"
fi
child=
work=$(mktemp -d "${TMPDIR:-/tmp}/repro.XXXXXX") && work=$(cd -- "$work" && pwd) || unsure "no temporary folder"
trap clean_up EXIT
trap 'unsure interrupted' HUP INT TERM
cd "$work" && mkdir classes{{if .WhiteBox}} whitebox{{end}} || unsure "cannot use $work"
{{- if .HoldsJars}}
cp "$here"/classpath-*.jar . || unsure "the jars of the class path are not beside $0"
{{- end}}
{{- if .Inputs}}
for input in "$inputs"/* "$inputs"/.[!.]*; do
    case ${input##*/} in
    classes | whitebox | stdout | stderr | expected | actual | again | timed-out | hs_err* | replay* | inline-data.txt | classpath-*.jar) ;;
    *) if grep -qF -- "${input##*/}" "$here"/*.java "$here/repro.sh"; then cp -RL "$input" .; else ln -s "$input" .; fi 2>/dev/null ;;
    esac
done
{{- end}}
unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS CLASSPATH
ulimit -c 0 2>/dev/null
ulimit -f 131072 2>/dev/null # A miscompiled loop may print for ever.
{{range .Compilations}}
limited 600 "${bin}javac" -J-Xmx512m {{join .Options}}{{range .Files}} "$here"/{{quote .}}{{end}}
[ "$status" -eq 0 ] || { cat stderr; unsure "javac failed"; }
{{- end}}

# Another release may lack some of the flags.
if ! starts "$@"; then
    starts || { cat stderr; unsure "java does not start"; }
    kept=
    for flag in "$@"; do
        [ -n "$kept" ] || { kept=yes; set --; }
        if starts "$@" "$flag"; then set -- "$@" "$flag"; else printf 'left out, as this JVM rejects it: %s\n' "$flag"; fi
    done
fi
rm -f hs_err*.log

begun=$(date +%s)
interpret expected "$@"
limit=${LIMIT:-$(({{.BaseSeconds}} + {{.SecondsPerInterpreted}} * ($(date +%s) - begun)))}
runs=${RUNS:-{{.Runs}}}
[ "$runs" -gt 0 ] && [ "$limit" -gt 0 ] || unsure "RUNS and LIMIT must be positive numbers"

try=0
while [ "$try" -lt "$runs" ]; do
    try=$((try + 1))
    run actual "$limit" "$@"{{if .WhiteBox}} -Dwhitebox=true{{end}}
    if crashed; then
        sed -n '1,/^# Problematic frame/p; /^# [VCJj] /p' hs_err*.log 2>/dev/null | head -n 20
        finish 1 "BUG: the JVM crashed in run $try"
    elif [ -e timed-out ]; then
        {{if .IsTimeout}}finish 1 "BUG: run $try{{else}}unsure "run $try{{end}} did not end within $limit seconds"
    elif ! cmp -s expected actual; then
        case $status in 129 | 130 | 137 | 143) unsure "the JVM was killed" ;; esac
        interpret again "$@"
        cmp -s expected again || unsure "the program is not deterministic"
        diff expected actual | head -n 20
        finish 1 "BUG: run $try (>) differs from the interpreter (<)"
    fi
done
finish 0 "no bug: the compiled code agreed with the interpreter in $runs of $runs runs"
