#!/bin/sh
# register.sh add|remove SCOPE FOLDER: makes the folder Racket's package `sxmut`, or ends that.
# A package of that name from elsewhere is never replaced or removed.
# The Debian package's scripts are made from the lines below.
set -eu
umask 022
action=$1 scope=$2 folder=$(realpath -ms "$3")
pkg() {
    verb=$1
    shift
    "${RACO:-raco}" pkg "$verb" --scope "$scope" "$@"
}
link() { pkg "$1" --batch --deps force ${RACO_OPTIONS-} --name sxmut --link "$folder" >/dev/null; }

known=$(pkg show --long --dir sxmut)
case $action:$known in
add:*\""$folder"\"*) link update ;;
add:*sxmut*) echo "Racket keeps the package sxmut that it has; see \`raco pkg show sxmut\`." >&2 ;;
add:*) link install ;;
remove:*\""$folder"\"*)
    pkg remove --batch --force ${RACO_OPTIONS-} sxmut >/dev/null
    find "$folder" -type d \( -name compiled -o -name doc \) -prune -exec rm -r {} +
    ;;
esac
