cat > tmux-state <<'PROGRAM'
#!/usr/bin/python3
import json, subprocess, sys


def tmux(*words):
    # A final semicolon would end the command.
    words = [word[:-1] + "\\;" if word.endswith(";") else word for word in map(str, words)]
    return subprocess.check_output(["tmux", "-u", *words], text=True).removesuffix("\n")


def literal(text):
    return text.replace("#", "##")


def listing(fields, *command):
    fields = fields.split()
    text = tmux(*command, "-F", "".join(f"#{{{name}}}<|>" for name in fields) + "<end>") + "\n"
    return [dict(zip(fields, row.split("<|>"))) for row in text.split("<end>\n")[:-1]]


def save():
    sessions = listing("session_id session_name session_group", "list-sessions")
    for session in sessions:
        session["windows"] = listing(
            "window_id window_index window_name window_layout window_width window_height"
            " window_active window_last_flag window_zoomed_flag automatic-rename",
            "list-windows", "-t", session["session_id"])
        for window in session["windows"]:
            window["panes"] = listing(
                "pane_current_path pane_active pane_marked", "list-panes", "-t", window["window_id"])
    return sessions


def build(window, place):
    folders = [literal(pane["pane_current_path"]) for pane in window["panes"]]
    new, pane = tmux("new-window", "-dPF", "#{window_id} #{pane_id}", "-t", place, "-c", folders[0]).split()
    if window["automatic-rename"] != "1":
        tmux("rename-window", "-t", new, "--", literal(window["window_name"]))
    panes = [pane]
    for folder in folders[1:]:
        tmux("resize-window", "-t", new, "-x", 300, "-y", 200)
        tmux("select-layout", "-t", new, "tiled")
        panes.append(tmux("split-window", "-dPF", "#{pane_id}", "-t", panes[-1], "-c", folder))
    tmux("resize-window", "-t", new, "-x", window["window_width"], "-y", window["window_height"])
    tmux("select-layout", "-t", new, window["window_layout"])
    tmux("set", "-wu", "-t", new, "window-size")
    for pane, old in zip(panes, window["panes"]):
        if old["pane_marked"] == "1":
            tmux("select-pane", "-m", "-t", pane)
        if old["pane_active"] == "1":
            active = pane
    tmux("select-pane", "-t", active)
    if window["window_zoomed_flag"] == "1":
        tmux("resize-pane", "-Z", "-t", active)
    return new


def restore(sessions):
    # Starts the server, and keeps it alive meanwhile.
    scratch = tmux("new-session", "-dPF", "#{session_id}", "-s", "tmux-state-scratch")
    windows, groups = {}, {}
    for session in sessions:
        group = session["session_group"]
        if group in groups:
            new = tmux("new-session", "-dPF", "#{session_id}", "-t", groups[group])
        else:
            # A group keeps the name of its first session, even when that is gone.
            name = ["-s", literal(group)] if group else []
            new, spare = tmux("new-session", "-dPF", "#{session_id} #{window_id}", *name).split()
            tmux("set", "-t", new, "renumber-windows", "off")
            tmux("move-window", "-s", spare, "-t", f"{new}:99999")
            for window in session["windows"]:
                old, place = window["window_id"], f"{new}:{window['window_index']}"
                if old in windows:
                    tmux("link-window", "-d", "-s", windows[old], "-t", place)
                else:
                    windows[old] = build(window, place)
            tmux("kill-window", "-t", spare)
            tmux("set", "-u", "-t", new, "renumber-windows")
            if group:
                groups[group] = new
                tmux("kill-session", "-t", tmux("new-session", "-dPF", "#{session_id}", "-t", new))
        session["new"] = new
        tmux("rename-session", "-t", new, f"tmux-state-{new[1:]}")
    for session in sessions:
        tmux("rename-session", "-t", session["new"], "--", literal(session["session_name"]))
        for flag in ("window_last_flag", "window_active"):
            for window in session["windows"]:
                if window[flag] == "1":
                    tmux("select-window", "-t", f"{session['new']}:{window['window_index']}")
    tmux("kill-session", "-t", scratch)


action, path = sys.argv[1:]
if action == "save":
    state = save()
    with open(path, "w") as file:
        json.dump(state, file)
else:
    with open(path) as file:
        restore(json.load(file))
PROGRAM
chmod +x tmux-state
