#!/usr/bin/env python3
"""Starts commands/bundle.py. README.md has the manual."""

from commands.bundle import DEFAULT_COMPILER, build, bundle, main
from support.script import run_script

__all__ = ["DEFAULT_COMPILER", "build", "bundle", "main"]

if __name__ == "__main__":
    run_script(main)
