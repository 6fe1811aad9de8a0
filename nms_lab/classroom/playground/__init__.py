"""The playground: boxes to edit by hand, and a game in which the student runs the loop."""
