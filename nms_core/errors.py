"""The errors that a user's file can cause."""


class InputError(ValueError):
    """A file cannot be used. The sentence and its values stay apart, so a page can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class NeedsChoice(InputError):
    """A file can be read in several ways, and none is the usual one. `hint` settles it."""

    def __init__(
        self, template: str, hint: str, choices: tuple[str, ...], **values: object
    ) -> None:
        super().__init__(template, **values)
        self.hint, self.choices = hint, choices
