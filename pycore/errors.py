"""The one exception that pycore raises on purpose."""


class InputError(ValueError):
    """The data or a setting cannot give an answer. The message names the cause and the place."""
