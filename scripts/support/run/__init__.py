"""Builds one program, and runs it once within limits."""
