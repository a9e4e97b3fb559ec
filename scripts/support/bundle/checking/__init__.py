"""What rustc says of a joined file: the same program, the editions, the crates, the cases."""
