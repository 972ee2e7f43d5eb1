"""AgentShell: a terminal as a sequence of commands. docs/shell.md explains the design."""
