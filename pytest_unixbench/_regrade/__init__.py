"""Replay a saved run under today's validators. docs/regrade.md says how."""
