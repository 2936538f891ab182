import pytest

from tests.hosting.cluster import Cluster, programs
from tests.hosting.hosts import Host


@pytest.fixture(scope="session")
def cluster():
    """These tests' own, since they stop it."""
    if not programs():
        pytest.skip("needs PostgreSQL's server programs")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def install(request, tmp_path):
    hosts = []

    def install(database="sqlite", **settings):
        url = request.getfixturevalue("cluster").url if database == "postgresql" else ""
        hosts.append(Host(tmp_path / f"data-{len(hosts)}", url, **settings))
        return hosts[-1]

    yield install
    for host in hosts:
        for server in host.servers:
            server.kill()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.thorough)])
def host(request, install):
    return install(request.param)
