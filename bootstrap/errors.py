"""Errors that a user can act on. Each message gives the value, the cause and the remedy."""


class AnchorlineError(Exception):
    """Shown without a traceback: exit status 2 on the command line, `status` over HTTP."""

    status = 400


class NotFoundError(AnchorlineError):
    status = 404


class ConflictError(AnchorlineError):
    status = 409


class TooLargeError(AnchorlineError):
    status = 413


class UnavailableError(AnchorlineError):
    """Something outside the run is down or full, so the run pauses and can be resumed."""

    status = 503


def check_format(store: str, found: int, known: int) -> None:
    if found > known:
        raise ConflictError(
            f"{store} has format {found}, and this release reads up to {known}. "
            "Upgrade Anchorline to open it."
        )


def error_for(status: int, message: str) -> AnchorlineError:
    """Rebuild an error that crossed a process boundary."""
    kinds = {kind.status: kind for kind in AnchorlineError.__subclasses__()}
    return kinds.get(status, AnchorlineError)(message)
