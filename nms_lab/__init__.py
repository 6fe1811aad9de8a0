"""The NMS Lab app and its command."""
