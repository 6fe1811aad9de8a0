"""Running a user's model to get its raw predictions."""
