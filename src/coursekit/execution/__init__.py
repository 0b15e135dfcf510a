"""Runs the pages' code and the gallery's scripts, and knows when they must run again."""
