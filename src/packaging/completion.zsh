#compdef sxmut

local -a sxmut_mutator_names=(
@@
)

local -a sxmut_commands=(
@@
)

_sxmut_choices() { compadd -- "$@" }
_sxmut_files() { _files }
_sxmut_folders() { _files -/ }
_sxmut_nothing() { _message value }
_sxmut_mutators() {
    compset -P '*,'
    [[ $PREFIX == --* ]] || compset -P -
    compadd -a sxmut_mutator_names
}

if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    _describe command sxmut_commands || compadd -- help --help --version
    return
fi

shift words
((CURRENT--))
case $words[1] in
@@
esac
