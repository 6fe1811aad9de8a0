"""Words for the terminal."""


def flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def printable(text: str) -> str:
    """A name is the user's text, and must not steer the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
