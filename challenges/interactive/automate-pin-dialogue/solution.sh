cat > change-pin <<'END'
#!/usr/bin/python3
import os
import pty
import sys

door, old, new = sys.argv[1:]
replies = {"Current PIN: ": old, "New PIN: ": new, "Repeat new PIN: ": new, "[Y/n] ": "n"}
pid, terminal = pty.fork()
if pid == 0:
    os.execlp("lockctl", "lockctl", door)
screen = ""
while "Wrong PIN" not in screen and "Too short" not in screen:
    for prompt, reply in replies.items():
        if screen.endswith(prompt):
            os.write(terminal, f"{reply}\n".encode())
    try:
        screen += os.read(terminal, 1024).decode()
    except OSError:  # lockctl has ended
        break
# lockctl also exits with 0 when it is cancelled.
sys.exit("PIN changed." not in screen)
END
chmod +x change-pin
