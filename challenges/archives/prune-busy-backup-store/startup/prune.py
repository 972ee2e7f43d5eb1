def prune(store):
    """One run. `store` has the methods of store.Store."""
    raise NotImplementedError
