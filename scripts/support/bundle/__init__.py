"""A crate and its libraries as one source file."""
