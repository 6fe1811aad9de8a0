"""Judging settings on many labelled photos: matching, metrics, the sweep and the diagnosis."""
