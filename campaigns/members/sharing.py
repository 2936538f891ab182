"""A link for another device to open, with its QR code."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class Share:
    def __init__(self, request: HttpRequest, path: str) -> None:
        on_loopback = split_domain_port(request.get_host())[0] in LOOPBACK
        origin = settings.PUBLIC_URL or (settings.LAN_ORIGIN if on_loopback else "")
        self.url = origin + path if origin else request.build_absolute_uri(path)
        self.only_here = on_loopback and not origin

    @property
    def qr(self) -> SafeString:
        code = segno.make(self.url, error="m")
        return mark_safe(
            code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link")
        )
