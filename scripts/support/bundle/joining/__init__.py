"""Puts a program's crates in one file, with each library as a module.

Each rule looks at the crates as they were read, and gives edits. `writing.py` applies them all.
"""
