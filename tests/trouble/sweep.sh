#!/bin/sh
# sweep.sh kill|full|hiccup COMMAND...
#
# Runs the command in a copy of the folder `old`, again and again, each time in trouble from one
# step later: it is killed there, the disk is full from there on, or just that step fails. Each file
# must then be as it was or as an untroubled run leaves it, only a failure may leave any undone, and
# one more run must put all right and leave no litter. Prints the number of steps.
#
# With REBUILDS set, a file may be missing until that run. STRIDE takes only every so many steps.
# VARIES names files that are never the same twice.
set -eu
trouble=$1
shift

fail() {
    echo "$trouble at step $step: $1" >&2
    cat log >&2
    exit 1
}

copy_old() {
    rm -rf work
    cp -a old work
}

is_new() {
    diff -r -x "${VARIES-}" "$@" new work >differences
}

check_files() {
    (cd work && find . -name '.ferry-writing-*' -prune -o -type f ! -name "${VARIES-}" -print) >files
    while read -r file; do
        cmp -s "work/$file" "new/$file" || cmp -s "work/$file" "old/$file" ||
            fail "$file is neither the old one nor the new"
    done <files
    [ -n "${REBUILDS-}" ] || (cd old && find . -type f) | while read -r file; do
        [ -f "work/$file" ] || [ ! -f "new/$file" ] || fail "$file is gone"
    done
}

step=0
copy_old
(cd work && "$@") >log 2>&1 || fail "it fails with no trouble"
rm -rf new
mv work new

for step in $(seq 1 "${STRIDE-1}" 100000); do
    case $trouble in
    kill) steps=$step action="kill -KILL \$VICTIM" expected=137 ;;
    full) steps=$step- action=ENOSPC expected=1 ;;
    hiccup) steps=$step action=ENOSPC expected=1 ;;
    esac
    copy_old
    status=0
    (cd work && exec sabotage write '' "$steps" "$action" "$@") >log 2>&1 || status=$?
    case $status in
    100) break ;;
    0) is_new || fail "it claims success: $(cat differences)" ;;
    "$expected") ;;
    *) fail "status $status" ;;
    esac
    if [ "$status" = 1 ]; then
        grep -q 'No space left' log || fail "the cause is not given"
        [ -z "$(find work -name '.ferry-writing-*')" ] || fail "a failure leaves litter"
    fi
    check_files
    is_new -x '.ferry-writing-*' && continue
    (cd work && "$@") >log 2>&1 || fail "the next run fails"
    is_new || fail "after the next run: $(cat differences)"
done
echo $((step - 1))
