"""Compile a declaration, with the tables that it names, to a `Program`."""
