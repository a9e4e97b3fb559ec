#!/usr/bin/env python3
"""Starts commands/bundle.py. README.md has the manual."""

from commands.bundle import main
from support.script import run_script

if __name__ == "__main__":
    run_script(main)
