"""What pycore raises on purpose."""


class InputError(ValueError):
    """The data or a setting cannot give an answer. The message names the cause and the place."""


class Inapplicable(InputError, AttributeError):
    """This kind of fit has no such thing, and the message says why. `hasattr` gives False."""


class FitWarning(UserWarning):
    """A fit has no finite optimum or has not reached it, or a result is otherwise in doubt."""
