"""An HTTP client that takes the proxy settings that desktops and proxy tools really write."""

import os
import re
from urllib.request import getproxies

import httpx2

#: GNOME and Clash write `socks://`, and Python reads Windows' SOCKS setting as `socks4://`. The
#: servers behind both speak SOCKS5, the one version that httpx2 knows.
_OTHER_SOCKS = re.compile(r"socks(4a?)?://", re.IGNORECASE)


def open_client(headers: dict[str, str], timeout: float) -> httpx2.Client:
    """Raises ValueError if a proxy's address is malformed."""
    mended = {
        f"{scheme}_proxy": "socks5h://" + address[match.end() :]
        for scheme, address in getproxies().items()
        if (match := _OTHER_SOCKS.match(address))
    }
    # httpx2 applies NO_PROXY only to proxies that it reads from the environment, as it starts.
    before = {name: os.environ[name] for name in mended if name in os.environ}
    os.environ.update(mended)
    try:
        return httpx2.Client(headers=headers, timeout=timeout, follow_redirects=True)
    finally:
        for name in mended:
            del os.environ[name]
        os.environ.update(before)
