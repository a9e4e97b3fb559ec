"""The search for an input that a solution gets wrong."""
