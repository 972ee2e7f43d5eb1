"""Grading. docs/isolation.md says what keeps it out of the agent's reach."""
