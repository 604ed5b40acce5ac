"""Builds, runs and records the programs that prove each rule on a GPU."""
