"""Agents, and the `Task` through which they act within their limits."""
