# Completion of sxmut's command line for bash.

_sxmut_mutator_names=(
@@
)

_sxmut_commands=(
@@
)

# These complete $word, which follows $before in the same argument.
_sxmut_choices() {
    local choice
    for choice; do
        printf -v choice %q "$choice"
        [[ $choice == "$word"* ]] && COMPREPLY+=("$before$choice")
    done
}
_sxmut_files() { compopt -o default; }
_sxmut_folders() { compopt -o dirnames; }
_sxmut_nothing() { :; }
_sxmut_mutators() {
    [[ $word =~ ^(.*,)?-? ]]
    local before=$BASH_REMATCH word=${word:${#BASH_REMATCH}}
    _sxmut_choices "${_sxmut_mutator_names[@]}"
}

# By the command and the argument before the word; `--` stands for the name of an option.
_sxmut_complete() {
    case $1:$2 in
@@
    esac
}

_sxmut() {
    local word=$2 previous=$3 before= command=${COMP_WORDS[1]}
    COMPREPLY=()
    # Bash makes three words of --name=value.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        _sxmut_choices "${_sxmut_commands[@]}" help --help --version
    elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
        _sxmut_files
    elif [[ $word == --* || ($word == - && $previous != -*) ]]; then
        _sxmut_complete "$command" --
    else
        _sxmut_complete "$command" "$previous"
    fi
}

complete -F _sxmut sxmut
