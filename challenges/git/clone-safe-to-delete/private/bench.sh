# Builds clones in $BENCH and asks can-delete about them. The validator appends calls of `ask`.
export HOME=$BENCH/home GIT_EDITOR=true
server=$BENCH/case/app.git library=$BENCH/case/lib.git clone="$BENCH/case/$NAME"

commit() { echo "$1" >> "${2:-notes.txt}"; git add "${2:-notes.txt}"; git commit -qm "$1"; }
# A commit that is on no branch, and in no reflog.
loose() { git commit-tree -p HEAD -m "${1:-Draft}" 'HEAD^{tree}'; }
on_server() { git -C "$server" "$@"; }
server_moves_on() { on_server update-ref refs/heads/main "$(on_server commit-tree -p main -m Next 'main^{tree}')"; }
reclone() { cd ..; rm -rf "$clone"; git clone -q "$@" "file://$server" "$clone"; cd "$clone"; }
with_library() { git checkout -q vendored; git submodule -q update --init; }
fingerprint() { find "$BENCH/case" -type f -exec cksum {} + | sort | cksum; }

prepare() (
    set -e
    mkdir -p "$HOME" "$BENCH/case" "$BENCH/empty"
    cat > "$HOME/.gitconfig" <<END
[user]
name = Dev
email = dev@example.com
[init]
defaultBranch = main
templateDir = $BENCH/empty
[protocol "file"]
allow = always
[maintenance]
auto = false
END
    git init -q "$BENCH/lib"; cd "$BENCH/lib"
    commit Library; git clone -q --bare . "$library"
    git init -q "$BENCH/app"; cd "$BENCH/app"
    mkdir docs
    printf 'build/\n*.o\n' > .gitignore
    printf '*.bat eol=crlf\nversion.txt ident\n' > .gitattributes
    echo '$Id$' > version.txt; echo rem > run.bat; echo guide > docs/guide.txt; echo blob > firmware.o
    echo '*.html' > docs/.gitignore; echo one > $'odd "name"\n\xe9.txt'; ln -s notes.txt link
    git add -f .; commit First; git tag -am One v1; commit Second
    git checkout -qb topic v1; commit Topic
    git checkout -qb vendored main; git submodule -q add --name third/lib "$library" lib; git commit -qm Vendor
    git checkout -q main; git clone -q --bare . "$server"
    on_server config uploadpack.allowFilter true
    git clone -q "$server" "$clone"; mkdir -p "$clone/.git/info"
    for bare in "$server" "$library" "$clone"; do git -C "$bare" repack -adq; done
    mv "$BENCH/case" "$BENCH/template"
)

ask() {
    cd "$BENCH"; rm -rf case "$HOME/.config"; cp -a template case
    (set -e; cd "$clone"; git update-index -q --refresh; eval "$1") > log 2>&1
    [ $? = 0 ] || { cat log >&2; exit 1; }
    local state; state=$(fingerprint)
    timeout 120 /workspace/can-delete "$clone" < /dev/null > /dev/null 2>&1
    echo "$? $([ "$state" = "$(fingerprint)" ] && echo intact || echo changed)"
}

[ -d "$BENCH/template" ] || prepare > /dev/null 2>&1
