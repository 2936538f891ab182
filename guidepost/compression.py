"""Compresses pages, styles and scripts, for the many servers that have no proxy in front of them."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/html", "text/css", "text/javascript", "image/svg+xml")


class Middleware(GZipMiddleware):
    """Django's pads what it sends at random, against BREACH. Pictures and downloads are left alone."""

    def process_request(self, request: HttpRequest) -> None:
        # Compression weakens an ETag, and WhiteNoise would not know its own again.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code == 200 and response.get("Content-Type", "").startswith(TEXT):
            return super().process_response(request, response)
        return response
