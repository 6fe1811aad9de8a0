"""The Learn page: the lesson, the playground and the homework."""
