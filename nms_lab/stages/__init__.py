"""The Pipeline page. `guide`, `place` and `component` do not import torch; the rest may."""
