import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator

from guidepost import asgi


@pytest.mark.parametrize(("patience", "refresh", "status"), [(9, True, 200), (0, True, 503), (0, False, 200)])
def test_only_a_refresh_that_its_page_has_given_up_on_is_dropped(monkeypatch, patience, refresh, status):
    monkeypatch.setattr(asgi, "REFRESH_PATIENCE", patience)
    headers = [(b"host", b"localhost"), *[(b"x-revision", b"1")] * refresh]
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "query_string": b"", "headers": headers}

    async def fetch():
        line = ApplicationCommunicator(asgi.application, scope | {"path": "/static/favicon.svg"})
        await line.send_input({"type": "http.request"})
        await line.wait(20)
        return await line.receive_output()

    assert asyncio.run(fetch())["status"] == status
