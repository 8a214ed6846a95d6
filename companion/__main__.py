"""Lets `python -m companion` stand in for the `companion` command."""

from companion.cli import main

main(prog_name="companion")
