"""Bringing a user's own files: what they have given so far, the form, and the check of the result."""
