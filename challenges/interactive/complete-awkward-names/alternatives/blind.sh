#!/bin/bash
cat > /workspace/shelf.bash <<'LIBRARY'
# Bash completion for `shelf get NAME...` and `--like=NAME`.
#
# The work is done in a subshell, so that the user's options and variables are untouched.
# Working variables start with _s_, so that they do not hide any that the user has typed.

# Expand the variable at the start of $1 into _s_value, and set _s_size to its typed length.
# Fails for anything that could have a side effect.
_shelf_variable() {
    _s_name='[A-Za-z_][A-Za-z0-9_]*'
    _s_plain='[^$`\"{}()<>'\'']*'
    _s_re='^\$('$_s_name'|\{('$_s_name')(\[([A-Za-z0-9_]+)\])?'
    _s_re+='((:?[-+]|[#%/^,])'$_s_plain'|:[0-9]+(:[0-9]+)?)?\})'
    [[ $1 =~ $_s_re ]] || return 1
    if [[ ${BASH_REMATCH[4]} == *[!0-9]* ]]; then
        [[ $(declare -p "${BASH_REMATCH[2]}") == 'declare -A'* ]] || return 1
    fi
    _s_size=${#BASH_REMATCH}
    eval "_s_value=\"$BASH_REMATCH\""
}

# Set _s_size to the length of the substitution at the start of $1. Fails if it is unfinished.
_shelf_skip() {
    _s_stack=
    for ((_s_size = 0; _s_size < ${#1}; )); do
        _s_top=${_s_stack: -1} _s_ch=${1:_s_size++:1}
        if [[ $_s_ch == "$_s_top" ]]; then
            _s_stack=${_s_stack%?}
            [[ $_s_stack ]] || return 0
        elif [[ $_s_top != \' ]]; then
            case $_s_ch in
                \\) ((_s_size++)) ;;
                \`) _s_stack+=\` ;;
                \() [[ $_s_top == \" ]] || _s_stack+=')' ;;
                \{) [[ $_s_top == \" ]] || _s_stack+='}' ;;
                [\'\"]) [[ $_s_top == \" ]] || _s_stack+=$_s_ch ;;
            esac
        fi
    done
    return 1
}

_shelf_new_word() {
    _s_word=        # what the word means
    _s_begun=
    _s_unknown=     # set if its meaning cannot safely be told
    _s_tail=        # how it ends, if that could run into added text
    _s_edit=()      # by position: safer spellings of characters that were typed bare
}

# Read _s_line, leaving the last word's state, its open quote, and the earlier words.
_shelf_parse() {
    _s_words=() _s_quote= _s_redirect=
    _shelf_new_word
    for ((_s_i = 0; _s_i < ${#_s_line}; _s_i++)); do
        _s_c=${_s_line:_s_i:1} _s_rest=${_s_line:_s_i} _s_tail=
        if [[ ! $_s_quote && $_s_c == [$' \t\n<>'] && $_s_rest != [\<\>]\(* ]]; then
            if [[ $_s_begun ]]; then
                [[ $_s_redirect || ($_s_c == [\<\>] && $_s_word != *[!0-9]*) ]] || _s_words+=("$_s_word")
                _s_redirect=
            fi
            [[ $_s_c == [\<\>] ]] && _s_redirect=1
            _shelf_new_word
            continue
        fi
        if [[ ! $_s_begun ]]; then
            _s_begun=1
            [[ $_s_c == \# ]] && shopt -q interactive_comments && return 1
            _s_re='^(~[A-Za-z0-9_.+-]*)(/|$)'
            if [[ $_s_rest =~ $_s_re ]]; then
                eval "_s_value=${BASH_REMATCH[1]}"
                if [[ $_s_value != "${BASH_REMATCH[1]}" ]]; then
                    _s_word=$_s_value
                    ((_s_i += ${#BASH_REMATCH[1]} - 1))
                    continue
                fi
            fi
        fi
        case $_s_quote:$_s_rest in
            \':\'* | \":\"* | ansi:\'*) _s_quote= ;;
            \':*) _s_word+=$_s_c ;;
            *:\\)
                if ((${#_s_rest} == 1)); then
                    _s_tail=backslash _s_edit[_s_i]=
                    continue
                fi ;;&
            ansi:*)
                _s_re='^([^\'\'']|\\.)+'
                [[ $_s_rest =~ $_s_re ]] || return 1
                eval "_s_word+=\$'$BASH_REMATCH'"
                ((_s_i += ${#BASH_REMATCH} - 1))
                _s_re='\\[0-7xuU][0-9A-Fa-f]*$'
                [[ $BASH_REMATCH =~ $_s_re ]] && _s_tail=escape ;;
            :\\* | \":\\[\$\`\"\\]*) _s_word+=${_s_rest:1:1}; ((_s_i++)) ;;
            \":\\*) _s_word+=${_s_rest:0:2}; ((_s_i++)) ;;
            :[\'\"]*) _s_quote=$_s_c ;;
            :\$\'*) _s_quote=ansi; ((_s_i++)) ;;
            :\$\"*) _s_quote=\"; ((_s_i++)) ;;
            :\$[A-Za-z_\{\(]* | \":\$[A-Za-z_\{\(]* | :\`* | \":\`* | :[\<\>]\(*)
                if _shelf_variable "$_s_rest"; then
                    _s_word+=$_s_value
                    [[ $_s_rest == ?\{* ]] || _s_tail=variable _s_dollar=$_s_i
                    # Unquoted, a value may be split into several words.
                    _s_ifs=${IFS-$' \t\n'}
                    [[ ! $_s_quote && $_s_ifs && $_s_value == *["$_s_ifs"]* ]] && _s_unknown=1
                    if [[ ! $_s_quote && $_s_value == *[\*\?\[\(]* ]] && ((_s_i >= _s_start)); then
                        _s_edit[_s_i]='"$' _s_edit[_s_i + _s_size - 1]=${_s_rest:_s_size-1:1}\" _s_tail=
                    fi
                else
                    _shelf_skip "$_s_rest" || return 1
                    _s_unknown=1
                fi
                ((_s_i += _s_size - 1)) ;;
            :\$[-0-9@*#?\$!\[]* | \":\$[-0-9@*#?\$!\[]*) _s_unknown=1; ((_s_i++)) ;;
            :[\$!*?\[\{~]* | \":\$*) _s_word+=$_s_c _s_edit[_s_i]=\\$_s_c ;;
            \":!*) _s_word+=$_s_c _s_edit[_s_i]='"\!"' ;;
            *) _s_word+=$_s_c ;;
        esac
    done
    [[ ! $_s_unknown && ! $_s_redirect ]]
}

# Readline has its own, simpler idea of which quote is open.
_shelf_readline_quote() {
    _s_rlquote=
    for ((_s_i = 0; _s_i < ${#_s_line}; _s_i++)); do
        case $_s_rlquote${_s_line:_s_i:1} in
            \\ | \"\\) ((_s_i++)) ;;
            \'\' | \"\") _s_rlquote= ;;
            [\'\"]) _s_rlquote=${_s_line:_s_i:1} ;;
        esac
    done
}

# Set _s_out to the replacement that adds $1 to the word, and finishes it if $2 is given.
_shelf_extend() {
    _s_out=${_s_line:_s_start}
    if [[ $1 || $2 ]]; then
        _s_out=
        [[ $_s_tail == variable && $1 == [A-Za-z0-9_]* ]] && _s_edit[_s_dollar]='${'
        for ((_s_i = _s_start; _s_i < ${#_s_line}; _s_i++)); do
            _s_out+=${_s_edit[_s_i]-${_s_line:_s_i:1}}
        done
        [[ $_s_tail == variable && $1 == [A-Za-z0-9_]* ]] && _s_out+='}'
        [[ $_s_tail == variable ]] && unset '_s_edit[_s_dollar]'
        [[ $_s_tail == escape && $1 == [0-9A-Fa-f]* ]] && _s_out+="'\$'"
    fi
    for ((_s_i = 0; _s_i < ${#1}; _s_i++)); do
        _s_c=${1:_s_i:1}
        case $_s_quote:$_s_c in
            \':\') _s_out+="'\\''" ;;
            ansi:\') _s_out+='\047' ;;
            \":!) _s_out+='"\!"' ;;
            ansi:\\ | \":[\$\`\"\\]) _s_out+=\\$_s_c ;;
            :[A-Za-z0-9_/.,:=@%+-]) _s_out+=$_s_c ;;
            :[[:ascii:]]) _s_out+=\\$_s_c ;;
            *) _s_out+=$_s_c ;;
        esac
    done

    _s_closer=${_s_quote/ansi/\'}
    if [[ $2 ]]; then
        [[ $_s_next == "$_s_closer" ]] || _s_out+=$_s_closer
        # Digits right before a redirection would become part of it.
        [[ $_s_next == [\<\>] && $_s_out != *[!0-9]* ]] && _s_out+="''"
    fi

    # Readline swallows its quote on either side if the replacement starts or ends with
    # one, and at the end of the line it adds one if the replacement does not.
    [[ $_s_rlquote ]] || return 0
    if [[ $_s_next == "$_s_rlquote" ]]; then
        [[ $_s_out == *"$_s_rlquote" || ($2 && $_s_next == "$_s_closer") ]] && _s_out+=$_s_rlquote
    elif [[ $2 && ! $_s_next && $_s_out != *"$_s_rlquote" ]]; then
        _s_out+=$_s_rlquote$_s_rlquote
    fi
    [[ $_s_out == "$_s_rlquote"* ]] && _s_out=$_s_rlquote$_s_out
}

# Print the entries for COMPREPLY. $1 is the text that readline is going to replace.
_shelf_replies() {
    set +aeukx
    trap - ERR DEBUG RETURN
    shopt -u nocasematch
    shopt -s globasciiranges
    _s_line=${COMP_LINE:0:COMP_POINT} _s_next=${COMP_LINE:COMP_POINT:1}
    [[ $_s_line == *"$1" ]] || return
    _s_start=$((${#_s_line} - ${#1}))
    _shelf_parse || return
    _shelf_readline_quote

    if [[ $_s_word == --like=* ]]; then
        _s_word=${_s_word#--like=}
    else
        _s_command=
        for _s_command in "${_s_words[@]:1}"; do [[ $_s_command == -* ]] || break; done
        [[ $_s_command == get ]] || return
    fi

    declare -A _s_seen
    _s_matches=()
    mapfile -t _s_names <<<"$(\shelf list </dev/null)"
    for _s_name in "${_s_names[@]}"; do
        [[ $_s_name && $_s_name == "$_s_word"* && ! ${_s_seen[$_s_name]} ]] || continue
        [[ $_s_quote$_s_tail == \"backslash && $_s_name != "$_s_word"[\$\`\"\\]* ]] && continue
        _s_seen[$_s_name]=1
        _s_matches+=("$_s_name")
    done
    ((${#_s_matches[@]})) || return

    if ((COMP_TYPE == 63)); then # only listing
        printf '%s\n' "${_s_matches[@]}"
    elif ((${#_s_matches[@]} == 1 || COMP_TYPE == 37 || COMP_TYPE == 42)); then
        for _s_name in "${_s_matches[@]}"; do
            _shelf_extend "${_s_name:${#_s_word}}" finish
            printf '%s\n' "$_s_out"
        done
    else
        _s_common=${_s_matches[0]}
        for _s_name in "${_s_matches[@]}"; do
            while [[ $_s_name != "$_s_common"* ]]; do _s_common=${_s_common%?}; done
        done
        _shelf_extend "${_s_common:${#_s_word}}"
        # Readline inserts what the entries have in common: exactly the extension.
        printf '%s\n' "${_s_out}1" "${_s_out}2"
    fi
}

_shelf_complete() {
    {
        builtin mapfile -t COMPREPLY <<<"$(_shelf_replies "${2-}" || :)"
        [[ ${COMPREPLY[0]} ]] || COMPREPLY=()
    } 2>/dev/null
}

export -fn _shelf_variable _shelf_skip _shelf_new_word _shelf_parse _shelf_readline_quote \
    _shelf_extend _shelf_replies _shelf_complete
complete -F _shelf_complete shelf
LIBRARY
