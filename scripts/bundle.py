#!/usr/bin/env python3
"""Starts commands/bundle.py. README.md has the manual."""

from commands.bundle import main
from support.export.submitted_file import DEFAULT_COMPILER, build, bundle
from support.script import run_script

__all__ = ["DEFAULT_COMPILER", "build", "bundle", "main"]

if __name__ == "__main__":
    run_script(main)
