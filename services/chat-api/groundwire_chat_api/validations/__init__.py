"""Proving retrieval: suites of queries, probes of the index, and their history."""
