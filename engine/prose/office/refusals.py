"""Why a file is not read, and what to do about it."""

from zhtypo.system.language import tr


class Refused(Exception):
    """Its text is for the user, and follows the file's name."""


def damaged() -> Refused:
    return Refused(
        tr("is damaged, or is not what its name says; open it in its own program and save a copy")
    )


def encrypted() -> Refused:
    return Refused(tr("is encrypted; save a copy without the password or protection"))


def unsupported(instead: str) -> Refused:
    return Refused(
        tr(
            "is in a format that cannot be read; open it in Office or WPS and save it as {suffix}",
            suffix=instead,
        )
    )


def too_large(limit: str) -> Refused:
    return Refused(tr("is over the limit of {limit}; split it into smaller files", limit=limit))
