//! The least that a Rust program can take: starting and ending.

fn main() {}
