# Plays each case twice: with the hooks, and without them by a person who tidies by hand.
# Both must end in the same state. The validator appends calls of `compare`.
export HOME=$BENCH GIT_EDITOR=true GIT_AUTHOR_DATE='1709280000 +0100' GIT_COMMITTER_DATE='1709283600 -0500'

# `raw` writes a file that must stay untidy, and `edit` one that the hooks must tidy.
raw() { printf '[main]\n%s=%s  \n' "$KEY" "${2:-new}" > "./$1"; }
edit() { if [ "$hooked" ]; then raw "$@"; else printf '[main]\n%s = %s\n' "$KEY" "${2:-new}" > "./$1"; fi; }
stage() { edit "$@"; git --literal-pathspecs add -- "$1"; }
plain() { git -c core.hooksPath=/dev/null "$@"; }
commit() { git commit -m Change "$@"; }
refused() { [ -z "$hooked" ] || ! commit "$@"; }
given_up() { ! git commit "$@"; }
side_branch() { plain checkout -b side; raw "$1" side; git add .; plain commit -m Side --author 'Ann <ann@example.com>'; plain checkout main; }
main_moves_on() { raw a.conf main; plain commit -am Main; }

prepare() (
    set -e
    printf '[user]\nname = Dev\nemail = dev@example.com\n[maintenance]\nauto = false\n' > ~/.gitconfig
    git init -qb main --template= ~/template; cd ~/template; mkdir sub
    for name in a.conf b.conf sub/c.conf notes.txt; do raw $name "old $name"; done
    ln -s a.conf link.conf; git add .; git commit -qm Start; git repack -adq
)

state() {
    echo "#the commit's files"; git ls-tree -r HEAD
    echo "#the commit"; git cat-file commit HEAD
    echo "#the refs"; git show-ref --head
    echo "#the index"; git ls-files -sv; git diff-files --diff-filter=A --name-only
    echo "#the working tree"
    find . -name .git -prune -o -printf '%p %y %m %l\n' -type f -exec cksum {} + | sort
}

play() {
    cd; rm -rf case; mkdir case; cp -a template case/repo
    (
        cd case/repo
        [ -z "$hooked" ] || printf '[core]\nhooksPath = /workspace/hooks\n' >> .git/config
        set -e; eval "$1" > ~/log 2>&1; set +e
        state 2> /dev/null
    ) < /dev/null | base64 -w0
    echo
}

compare() { hooked= play "$1"; hooked=yes play "$1"; }

[ -d ~/template ] || prepare
