#!/bin/sh
{{range .Header}}# {{.}}
{{end -}}
#
# Runs the command in its own folder, with the JDK in JAVA_HOME. Exits 1 if the bug shows,
# 0 if it does not, and 125 if it cannot tell, as git bisect run expects.

finish() {
    printf '%s\n' "$2"
    exit "$1"
}

unsure() { finish 125 "cannot tell: $1"; }

[ -x "$JAVA_HOME/bin/java" ] || unsure "JAVA_HOME is no JDK"
PATH=$JAVA_HOME/bin:$PATH
work=$(mktemp -d /tmp/repro.XXXXXX) || unsure "no temporary folder"
trap 'rm -rf "$work"' EXIT
trap 'unsure interrupted' HUP INT TERM
cd {{quote .Dir}} || unsure "the command's folder is gone"

printf '%s\n' quiet 'exclude,*::*' >"$work/interpreted"
cat >"$work/compiled" <<'END'
quiet
{{- range .Commands}}
{{.}}
{{- end}}
END

# run COMMANDS leaves the output in COMMANDS.out, and sets status.
run() {
    flags="-XX:+IgnoreUnrecognizedVMOptions -XX:CompileCommandFile=$work/$1 -XX:-CreateCoredumpOnCrash"
{{- range .Options}}
    flags="$flags "{{quote .}}
{{- end}}
{{- if .JtregTests}}
    {{join .Argv}} "-jdk:$JAVA_HOME" "-w:$work/jtreg" -nr -othervm -retain:fail,error -timeoutFactor:8 "-javaoptions:$flags" {{join .JtregTests}} >"$work/$1.out" </dev/null
{{- else}}
    JAVA_TOOL_OPTIONS="$flags -XX:ErrorFile=$work/hs_err_%p.log -XX:ReplayDataFile=$work/replay_%p.log" {{join .Argv}} >"$work/$1.out" </dev/null
{{- end}}
    status=$?
}

crashes() { find "$work" -name 'hs_err*' -exec sed -n '1,/^# Problematic frame/p' {} + | head -n 20 | grep .; }
{{if ne .Watch "compiler"}}
run interpreted
expected=$status
! crashes || unsure "a JVM crashes with nothing compiled"
{{- if or (eq .Watch "test") (eq .Watch "status")}}
[ "$expected" -eq 0 ] || unsure "the command fails with nothing compiled. coldcall repro can watch one test among others that fail"
{{- end}}
{{end}}
try=0
while [ "$try" -lt "${RUNS:-{{.Runs}}}" ]; do
    try=$((try + 1))
    run compiled
    ! crashes || finish 1 "BUG: a JVM crashed in run $try"
{{- if and (ne .Watch "compiler") (ne .Watch "crash")}}
    [ "$status" -eq "$expected" ] || finish 1 "BUG: run $try exits with $status, and with nothing compiled it exits with $expected"
{{- end}}
{{- if eq .Watch "output"}}
    diff "$work/interpreted.out" "$work/compiled.out" || finish 1 "BUG: run $try (>) differs from the interpreter (<)"
{{- end}}
done
finish 0 "no bug in $try runs"
