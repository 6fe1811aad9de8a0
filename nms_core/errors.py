"""The one error that a user's file can cause."""


class InputError(ValueError):
    """A file cannot be used. The sentence and its values stay apart, so a page can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values
