"""Reads a crate: its files as trees of tokens, and the items, imports and paths in those."""
