"""The canvas viewer: Python works out what to show, and the modules in static/ draw it."""
