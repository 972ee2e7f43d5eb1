"""Sandboxes: one `Sandbox` class, and one file for each engine that can start one."""
