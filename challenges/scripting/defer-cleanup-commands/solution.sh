cat > defer.bash <<'END'
_defer_pid= _defer_ignored=

# A subshell inherits the variables, but neither the traps nor the duty to clean up.
_defer_own() {
    [[ $_defer_pid != "$BASHPID" ]] || return 0
    _defer_pid=$BASHPID _defer_commands=() _defer_depths=() _defer_exit_trap=
    builtin trap '_defer_exit "$?" && :; eval -- "$_defer_exit_trap"' EXIT
    _defer_catch TERM
    _defer_catch HUP
}

# A fatal signal does not always run the EXIT trap inside $(...).
_defer_catch() {
    [[ $_defer_ignored != *$1* ]] || return 0
    builtin trap "_defer_exit 0; builtin trap - $1; kill -$1 \$BASHPID; :" "$1"
}

defer() {
    _defer_own
    local _defer_command
    printf -v _defer_command "%q " "$@"
    _defer_commands+=("$_defer_command")
    _defer_depths+=("$((${#BASH_LINENO[@]} - 1))")
    builtin trap '_defer_run "${#BASH_LINENO[@]}" || :' RETURN
}

# Runs what was deferred at this depth of calls or deeper.
_defer_run() {
    [[ $_defer_pid == "$BASHPID" ]] || return 0
    local _defer_command
    while ((${#_defer_depths[@]} && _defer_depths[-1] >= $1)); do
        _defer_command=${_defer_commands[-1]}
        unset '_defer_commands[-1]' '_defer_depths[-1]'
        eval -- "$_defer_command" || :
    done
}

_defer_exit() {
    # Calls made from here on may be shallower than the functions that were cut short.
    local _defer_at
    for _defer_at in "${!_defer_depths[@]}"; do _defer_depths[_defer_at]=0; done
    _defer_run 0
    return "$1"
}

trap() {
    local _defer_action _defer_when
    [[ ${1-} != -- ]] || shift
    case $#:${1-} in
    0:* | *:-[lp]) builtin trap "$@"; return ;;
    1:*) _defer_action=- ;;
    *) _defer_action=$1; shift ;;
    esac
    _defer_own
    for _defer_when in "${@^^}"; do
        case ${_defer_when#SIG} in
        0 | EXIT) _defer_exit_trap=${_defer_action#-}; continue ;;
        1 | HUP) _defer_when=HUP ;;
        15 | TERM) _defer_when=TERM ;;
        esac
        builtin trap -- "$_defer_action" "$_defer_when" || return
        _defer_ignored=${_defer_ignored//$_defer_when}
        case $_defer_when:$_defer_action in
        HUP:- | TERM:-) _defer_catch "$_defer_when" ;;
        HUP: | TERM:) _defer_ignored+=$_defer_when ;;
        esac
    done
}
END
