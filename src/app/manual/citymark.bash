# shellcheck shell=bash
# Completion for citymark. The build puts _citymark_tables before this.

_citymark() {
    local commands kind words found
    local -A options
    _citymark_tables "${COMP_WORDS[1]}"

    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    if [[ $word == = ]]; then # bash splits --merge=runs into three words
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    read -r kind words <<<"${options[${option:-none}]:-switch}"

    case $kind,$word in
    value,*) found=$(compgen -W "$words" -- "$word") ;;
    list,*) found=$(compgen -P "${word%"${word##*,}"}" -W "$words" -- "${word##*,}") ;;
    switch,-*) found=$(compgen -W "${!options[*]}" -- "$word") ;;
    *)
        compopt -o filenames 2>/dev/null
        found=$(
            [[ $COMP_CWORD == 1 ]] && compgen -W "$commands" -- "$word"
            case $kind in
            file) compgen -f -- "$word" ;;
            folder) compgen -d -- "$word" ;;
            *) compgen -o plusdirs -f -X '!*.json' -- "$word" ;;
            esac
        )
        ;;
    esac
    mapfile -t COMPREPLY < <(printf %s "$found")
}

complete -F _citymark citymark
