"""Reads and rewrites Rust source, so that several crates become one file."""
