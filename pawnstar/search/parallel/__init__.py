"""Lazy SMP: more processes that search the same position, and share the table."""
