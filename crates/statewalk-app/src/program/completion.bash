_@FUNCTION@() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local names= flags= files= is_positional= word
    COMPREPLY=()
    # Bash makes three words of --flag=value.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)); then
        names=@COMMANDS@ flags=@FLAGS@
    else
        case ${COMP_WORDS[1]}:$previous in
@CASES@
        esac
    fi
    # The puzzle's name comes once, and then files.
    if [[ $is_positional ]]; then
        for word in "${COMP_WORDS[@]:2:COMP_CWORD-2}"; do
            [[ " $names " == *" $word "* ]] && names=
        done
    fi
    if [[ $flags && $current == -* ]]; then
        names=$flags
    fi
    if [[ $names ]]; then
        # In a list, only the name after the last comma is completed.
        local last=${current##*,}
        COMPREPLY=($(compgen -P "${current%"$last"}" -W "$names" -- "$last"))
    elif [[ $files ]]; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r word; do
            COMPREPLY+=("$word")
        done < <(compgen -f -- "$current")
    fi
}

complete -F _@FUNCTION@ @PROGRAM@
