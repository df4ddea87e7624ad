"""Decides who may use the desk, which is the preview's page for the editor's decisions.

The desk shows withheld text and writes files, and any page in the editor's browser can send it a
request. So it answers only this machine, and writes only for its own forms.
"""

import ipaddress
import secrets
from urllib.parse import urlsplit

from tornado.httputil import HTTPHeaders

_PROXIED = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; style-src-attr 'unsafe-inline'; font-src 'self'; "
        "img-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",  # a script that opens the desk cannot read it
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with none at all, a form would send no Origin either
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, host: str) -> None:
        self.token = secrets.token_urlsafe()
        self._names = {"localhost", host.lower()}

    def is_local(self, headers: HTTPHeaders) -> bool:
        """Whether the request names this machine, on any port, and came through no proxy.

        The name matters, because a stranger's domain can be made to lead to this address too.
        """
        try:
            host = urlsplit(f"//{headers.get('Host', '')}")
        except ValueError:
            return False
        name = host.hostname or ""
        is_direct = not any(header in headers for header in _PROXIED)
        return is_direct and host.username is None and (name in self._names or is_loopback(name))

    def may_write(self, headers: HTTPHeaders, token: str) -> bool:
        """Whether a form came from the desk's own page, which alone knows the token."""
        is_from_here = headers.get("Origin") == f"http://{headers.get('Host')}"
        return is_from_here and secrets.compare_digest(token.encode(), self.token.encode())


def is_navigation(headers: HTTPHeaders) -> bool:
    """Whether the browser asks for a page to show, and not on behalf of a script.

    The site's scripts, a theme's among them, share the desk's origin and must not read the desk.
    """
    return headers.get("Sec-Fetch-Dest", "document") == "document"
