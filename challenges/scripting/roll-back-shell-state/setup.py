from pytest_unixbench.kit import Dice, write

dice = Dice()
SCRIPTS = [
    """
    set -a
    SDK_ROOT=/opt/@NAME@
    PATH=$SDK_ROOT/bin:$PATH
    declare -A SDK_TARGETS=([arm]='-mthumb -Os' ['x86 64']=-m64)
    cd() { builtin cd "$@" && echo "[@NAME@] now in $PWD"; }
    umask 002
    """,
    """
    shopt -s extglob expand_aliases
    @NAME@-is-version() { case $1 in +([0-9.])) ;; *) return 1 ;; esac; }
    shopt -u extglob
    alias echo='echo [@NAME@]'
    declare -n FLAGS=CFLAGS
    trap 'echo "thank you for using @NAME@"' EXIT
    pushd /tmp > /dev/null
    """,
    """
    set -eu -o posix
    IFS=:
    declare -i JOBS=4
    enable -n test
    trap '' HUP
    """,
]
for name, script in zip(dice.words(3), SCRIPTS, strict=True):
    write(f"vendors/{name}.sh", script.replace("@NAME@", name), owner="dev")
