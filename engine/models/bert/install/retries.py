"""Which failures of a download may pass, and how long to wait for that."""

import ssl
import time
from email.utils import mktime_tz, parsedate_tz

import httpx2

#: Seconds before each new attempt, counted from the last one that gained bytes.
BACK_OFF = (0.5, 1.0, 2.0, 4.0)
#: Seconds that a server may keep us waiting in all, with Retry-After, before it sends more.
LONGEST_WAIT = 60.0

_BROKEN = (httpx2.ReadError, httpx2.WriteError, httpx2.RemoteProtocolError)


def may_pass(error: Exception) -> bool:
    """A busy server or a broken connection. Refusal and silence mean that there is no way there."""
    if isinstance(error, httpx2.HTTPStatusError):
        return error.response.status_code in (408, 429) or error.response.is_server_error
    cause: BaseException | None = error
    while cause is not None:
        # A reset during the TLS handshake comes wrapped in the same error as a refusal.
        if isinstance(cause, (*_BROKEN, ConnectionResetError, ssl.SSLEOFError)):
            return True
        cause = cause.__cause__ or cause.__context__
    return False


def retry_after(error: Exception) -> float:
    """The seconds that the server asks us to wait, as a number or as a date, or else 0."""
    if not isinstance(error, httpx2.HTTPStatusError):
        return 0.0
    value = error.response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return max(mktime_tz(date) - time.time(), 0.0) if date else 0.0
