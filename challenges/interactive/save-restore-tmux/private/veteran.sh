# Builds a long-used server, with folders under the current one. $1, $2 and $3 are words.
set -e
mkdir -p "$1" "$2 notes" "C#Sharp" "café" p{1..7}
tmux new-session -d -s "$1" -n edit -x 181 -y 53 -c "$PWD/$1" \; \
    split-window -h -l 50 -c "$PWD/$2 notes" \; \
    split-window -v -l 9 -c "$PWD/C##Sharp" \; \
    split-window -fvb -l 6 -c "$PWD/café" \; \
    swap-pane -s "$1:1.1" -t "$1:1.3" \; select-pane -t "$1:1.2" \; resize-pane -Z -t "$1:1.2" \; \
    new-window -t "$1:4" -n "##ops ##Help: it's \"$3\"" -c "$PWD/p1" \; \
    new-window -t "$1:0" -n 'todo\;' -c "$PWD/p2" \; \
    new-window -t "$1:7" -n '-f logs' -c "$PWD/p1"
for n in {2..7}; do
    tmux split-window -t "$1:7" -c "$PWD/p$n" \; select-layout -t "$1:7" even-vertical
done
tmux select-window -t "$1:4" \; select-window -t "$1:1"

# A linked window, and a marked pane.
tmux new-session -d -s "$1 $2" -n edit -x 100 -y 30 -c "$PWD/p3" \; \
    split-window -h -c "$PWD/p4" \; select-pane -m -t "=$1 $2:1.1" \; \
    link-window -s "=$1:4" -t "=$1 $2:3"

# A group whose first session is gone, and whose members look at different windows.
tmux new-session -d -s "$3" -n one -c "$PWD/p5" \; new-window -n two -c "$PWD/p6" \; \
    new-window -n three -c "$PWD/p7"
tmux new-session -d -s left -t "$3" \; new-session -d -s right -t "$3" \; kill-session -t "=$3"
tmux select-window -t left:3 \; select-window -t left:2 \; \
    select-window -t right:2 \; select-window -t right:1

# Sessions named by tmux keep their numbers when earlier ones are closed.
tmux new-session -d -s 1 -n "$2" -c "$PWD/p2"
