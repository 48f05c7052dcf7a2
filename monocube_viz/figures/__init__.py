"""Pure functions: a result in, a figure out."""
