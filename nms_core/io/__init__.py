"""Reading and writing users' files. Nothing in a file is ever executed."""
