import shutil

import pytest

from tests.guidepost.hosting.cluster import Cluster, programs
from tests.guidepost.hosting.hosts import Host
from tests.guidepost.hosting.processes import ROOT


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


@pytest.fixture(scope="session")
def first(tmp_path_factory):
    """A server with a fight in progress, and its backup."""
    host = Host(tmp_path_factory.mktemp("first") / "data")
    host.seat()
    host.backup = host.data.parent / "first.zip"
    assert "1 campaign, 4 users and 1 upload" in host.run("backup", host.backup)
    return host


LATER = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("campaigns", "{last}")]
    operations = [
        migrations.RenameField("campaign", "name", "title"),
        migrations.RunSQL("UPDATE campaigns_campaign SET title = title || ' II'"),
    ]
"""
LATEST = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("campaigns", "9998_later")]
    operations = [migrations.AddField("campaign", "shelf", models.IntegerField(default=0, db_index=True))]
"""


@pytest.fixture
def later(tmp_path):
    """The settings of a release whose migrations have moved on."""
    folder = shutil.copytree(ROOT / "campaigns" / "migrations", tmp_path / "release" / "later_migrations")
    (folder / "9998_later.py").write_text(LATER.format(last=max(folder.glob("0*.py")).stem))
    (folder / "9999_latest.py").write_text(LATEST)
    settings = "from guidepost.settings import *\nMIGRATION_MODULES = {'campaigns': 'later_migrations'}"
    (folder.parent / "later.py").write_text(settings)
    return {"PYTHONPATH": str(folder.parent), "DJANGO_SETTINGS_MODULE": "later"}
