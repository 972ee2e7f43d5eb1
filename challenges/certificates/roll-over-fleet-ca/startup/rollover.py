def run(fleet):
    """One run. `fleet` has the methods of fleet.Fleet."""
    raise NotImplementedError
