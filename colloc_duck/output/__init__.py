"""Results, the writers of their formats, and the guard under every write."""
