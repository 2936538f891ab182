import gzip

import pytest
from django.test import Client

GZIP = {"Accept-Encoding": "gzip"}


def test_a_page_is_compressed_for_a_browser_that_asks(cast):
    packed = cast.owner.client.get(cast.owner.url("party"), headers=GZIP)
    assert b"Bram" in gzip.decompress(packed.content)
    assert "Bram" in cast.owner.get("party").text


@pytest.mark.parametrize("file", ["js/main.js", "css/base.css", "icons.svg"])
def test_a_static_file_is_compressed_and_not_sent_twice(db, file):
    first = Client().get(f"/static/{file}", headers=GZIP)
    assert gzip.decompress(first.getvalue()) == Client().get(f"/static/{file}").getvalue()
    again = Client().get(f"/static/{file}", headers=GZIP | {"If-None-Match": first["ETag"]})
    assert again.status_code == 304
