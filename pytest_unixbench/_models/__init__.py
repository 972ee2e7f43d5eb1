"""Talking to a model, through any OpenAI-compatible server."""
