#!/usr/bin/python3
import os
import pty

replies = dict(line.strip().split(": ") for line in open("ticket.txt"))
pid, terminal = pty.fork()
if pid == 0:
    os.execlp("scanner-setup", "scanner-setup")
screen = ""
while "saved." not in screen.lower():
    screen += os.read(terminal, 1024).decode()
    if screen.endswith(": "):
        question, screen = screen.splitlines()[-1], ""
        reply = next((replies[key] for key in replies if question.startswith(key)), "")
        os.write(terminal, f"{reply}\n".encode())
os.waitpid(pid, 0)
