"""A stand-in for the two names that the page imports outside `if TYPE_CHECKING`."""

TYPE_CHECKING = False
Any = object
