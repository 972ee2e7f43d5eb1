"""Lets a checkout run without being installed. Override fixtures here: see docs/running.md."""

pytest_plugins = ["pytest_unixbench.plugin"]
