"""A4 or Letter: what was asked for, else what was last used, else what the reader's country uses."""

from django.http import HttpRequest, HttpResponse

SIZES = {"a4": "A4", "letter": "Letter"}
COOKIE = "paper"
YEAR = 365 * 24 * 60 * 60
LETTER_COUNTRIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def size_for(request: HttpRequest) -> str:
    for size in (request.GET.get("size", ""), request.COOKIES.get(COOKIE, "")):
        if size in SIZES:
            return size
    language = request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0]
    return "letter" if LETTER_COUNTRIES.intersection(language.upper().split("-")[1:]) else "a4"


def remember(request: HttpRequest, response: HttpResponse) -> None:
    """In a cookie, as the paper goes with the device's printer and not with the account."""
    if (size := request.GET.get("size", "")) in SIZES:
        response.set_cookie(COOKIE, size, YEAR, secure=request.is_secure(), httponly=True, samesite="Lax")
