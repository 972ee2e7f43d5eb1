"""Reading challenges from disk. Parsing only: nothing here runs their code."""
