"""Exercise sheets made from a seed, their worked keys, and the check of a student's answer."""
