import time
from pathlib import Path

from pytest_unixbench.kit import Dice, plant

CONFIG = """set -g default-shell /bin/sh
set -g base-index 1
set -g pane-base-index 1
set -g renumber-windows on
"""
FORMATS = {
    "list-sessions": "session #{session_name}: #{session_windows} windows, group '#{session_group}'",
    "list-windows -a": "window #S:#I #{window_name} flags '#{?window_active,*,}#{?window_last_flag,-,}"
    "#{?window_marked_flag,M,}#{?window_zoomed_flag,Z,}'"
    " #{window_width}x#{window_height}",
    "list-panes -a": "pane #S:#I.#P #{pane_width}x#{pane_height} at #{pane_left},#{pane_top}"
    " active=#{pane_active} dead=#{pane_dead} in #{pane_current_path}",
}
STOP = """if pid=$(tmux display -p '#{pid}'); then
    tmux kill-server
    while ps -o stat= -p "$pid" | grep -qv Z; do sleep 0.02; done
fi"""


def describe(run):
    listing = run("; ".join(f'tmux -u {name} -F "{form}"' for name, form in FORMATS.items()))
    places = {}
    for line in run("tmux -u list-windows -a -F '#{window_id} #S:#I'").stdout.splitlines():
        window, _, place = line.partition(" ")
        places.setdefault(window, []).append(place)
    shared = [f"one window is at {sorted(each)}" for each in places.values()]
    return set(listing.stdout.splitlines() + shared)


def settled(run, ready):
    """A new shell takes a moment to reach its directory."""
    deadline = time.monotonic() + 15
    while not ready(state := describe(run)) and state and time.monotonic() < deadline:
        time.sleep(0.2)
    return state


def compare(found, expected, when):
    assert found == expected, (
        f"{when}, tmux lacks {sorted(expected - found)[:2]} and has {sorted(found - expected)[:2]}"
    )


def test_a_long_used_server_comes_back(sandbox, after, seed):
    assert (after / "tmux-state").is_file(), "tmux-state is missing"
    script = (Path(__file__).parent / "private/veteran.sh").read_text()
    home = plant(sandbox, {".tmux.conf": CONFIG, "veteran.sh": script}, user="dev")

    def run(command):
        env = {"HOME": home, "TMUX_TMPDIR": home, "LANG": "C.UTF-8"}
        return sandbox.run(command, user="dev", cwd=home, env=env, timeout=100)

    def use(action):
        ran = run(f"/workspace/tmux-state {action} {home}/saved")
        assert not ran.exit_code, f"tmux-state {action} failed: {ran.stderr[-300:]}"

    built = run("bash veteran.sh " + " ".join(Dice(seed).words(3)))
    assert not built.exit_code, f"tmux no longer works: {built.stderr:.300}"
    original = settled(run, lambda state: not any(x.endswith((" in ", home)) for x in state))
    use("save")
    compare(describe(run), original, "after the save")
    # Zoom hides the layout that the window will go back to.
    unzoom = """tmux list-windows -a -f '#{window_zoomed_flag}' -F '#{window_id}' |
        xargs -rn 1 tmux resize-pane -Z -t"""
    run(unzoom)
    unzoomed = describe(run)
    run(STOP)
    use("restore")
    compare(settled(run, original.__eq__), original, "after the restore")
    run(unzoom)
    compare(describe(run), unzoomed, "after the restore and leaving zoom")
