"""The slides: read from `nms_lab/lessons/`, and filled in from the trace."""
