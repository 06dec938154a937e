#!/usr/bin/env python3
"""Django's command line, the same as the installed `tourney` command."""

from tourney.cli import main

if __name__ == "__main__":
    main()
