"""The extra `google`. The core reaches it only through `_data/extras.py`.

A request flows one way: `proxy` (from a sandbox) or `studio` (the evaluators), then `endpoint`,
which holds it to the `discovery` documents, then the `practice` or the `live` account.
"""
