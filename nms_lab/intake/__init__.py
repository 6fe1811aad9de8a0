"""Bringing a user's own files: what they have given, the form, and a check of the result."""
