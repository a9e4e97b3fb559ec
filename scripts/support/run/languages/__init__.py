"""The languages that we judge: a table, and how each one is built."""
