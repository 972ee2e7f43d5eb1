cat > shelf.bash <<'END'
# Reads the line up to the cursor. Sets words, word (its meaning) and quote (the one still open).
_shelf_read() {
    local rest=${COMP_LINE:0:COMP_POINT} step text
    local variable='^\$(([A-Za-z_][A-Za-z_0-9]*)|\{([A-Za-z_][A-Za-z_0-9]*)\})'
    local code='^\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|[0-7]{1,3}|.)'
    local substitution='^(\$\(('\''[^'\'']*'\''|[^)'\''])*\)|`[^`]*`)' started=
    while [[ $rest ]]; do
        step=1 text=${rest:0:1}
        if [[ $quote && $text == "${quote: -1}" ]]; then
            quote= text=
        elif [[ $quote == "'" ]]; then
            :
        elif [[ $quote == "\$'" ]]; then
            [[ $rest =~ $code ]] && step=${#BASH_REMATCH} text=$BASH_REMATCH text=${text@E}
        elif [[ $text == '\' ]]; then
            [[ ! $quote || ${rest:1:1} == [\"\\\$\`] ]] && step=2 text=${rest:1:1}
        elif [[ $rest =~ $variable ]]; then
            step=${#BASH_REMATCH} text=${BASH_REMATCH[2]}${BASH_REMATCH[3]} text=${!text-}
        elif [[ $rest =~ $substitution ]]; then
            step=${#BASH_REMATCH} text=$'\n' # unknown, so it matches no name
        elif [[ ! $quote ]]; then
            case $rest in
            \$\'*) step=2 quote="\$'" text= ;;
            [\'\"]*) quote=$text text= ;;
            ' '*)
                [[ $started ]] && words+=("$word")
                word= started= rest=${rest:1}
                continue
                ;;
            esac
        fi
        word+=$text started=1 rest=${rest:step}
    done
}

# Sets spelt to the text as it must be typed inside the open quote.
_shelf_spell() {
    local at char
    spelt=
    for ((at = 0; at < ${#1}; at++)); do
        char=${1:at:1}
        case $quote:$char in
        :[[:alnum:]/._-]) ;;
        :*) char=\\$char ;;
        \':\') char="'\\''" ;;
        \":!) char='"\!"' ;;
        \":[\"\\\$\`]) char=\\$char ;;
        \$\':[\'\\!]) printf -v char '\\%03o' "'$char" ;;
        esac
        spelt+=$char
    done
}

_shelf() {
    local words=() word= quote= name names=() common spelt reply
    _shelf_read
    COMPREPLY=()
    [[ ${words[1]-} = get ]] || return 0
    word=${word#--like=}
    # `test` and ${x#y} are exact even under nocasematch.
    while IFS= read -r name; do
        [ "${name:0:${#word}}" = "$word" ] && names+=("$name")
    done < <(shelf list)
    ((${#names[@]})) || return 0
    common=${names[0]}
    for name in "${names[@]}"; do
        until [ "${name:0:${#common}}" = "$common" ]; do common=${common%?}; done
    done

    if ((COMP_TYPE == 63)); then
        COMPREPLY=("${names[@]}")
        return 0
    fi
    # Readline replaces only $2, the end of the word, so keep that and add to it.
    _shelf_spell "${common:${#word}}"
    reply=$2$spelt
    local closer=${quote: -1}
    if [[ $closer ]]; then
        # It drops a quote at the start of the reply, and takes one at the end for the closing one.
        if ((${#names[@]} == 1)); then
            :
            :
        elif [[ ${COMP_LINE:COMP_POINT:1} == "$closer" && $reply == *"$closer" ]]; then
            :
        fi
    fi
    if ((${#names[@]} == 1)); then
        COMPREPLY=("$reply")
    else
        COMPREPLY=("$reply"1 "$reply"2) # readline inserts what the two have in common
    fi
}
complete -F _shelf shelf
END
