"""The command line: a thin skin, derived from the signatures of the Python API."""
