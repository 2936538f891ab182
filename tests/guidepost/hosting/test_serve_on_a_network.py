"""Which address `--lan` names. The adapters and the routing tables are made up."""

import os
import re
from types import SimpleNamespace

import pytest

from guidepost.hosting import network
from tests.guidepost.hosting.hosts import Visitor
from tests.guidepost.hosting.processes import ROOT

pytestmark = pytest.mark.once

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "vboxnet0": "192.168.56.1",
    "tun0": "10.8.0.2",
    "en0": "172.20.1.7",
    "en1": "10.0.0.9",
    "en2": "169.254.3.3",
    "en3": ("fe80::1", 0, 0),
}
TABLES = {
    "linux": """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
vboxnet0\t00000000\t0138A8C0\t0003\t0\t0\t0\t00000080\t0\t0\t0
en1\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
en0\t00000000\t010114AC\t0003\t0\t0\t100\t00000000\t0\t0\t0
docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0
""",
    "darwin": """Destination        Gateway            Flags               Netif Expire
default            link#17            UCSg                 tun0
default            172.20.1.1         UGScIg                en0
default            10.0.0.1           UGScIg                en1
127                127.0.0.1          UCS                    lo
""",
    "win32": """Network Destination        Netmask          Gateway       Interface  Metric
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.9     50
          0.0.0.0          0.0.0.0       172.20.1.1       172.20.1.7     25
          0.0.0.0        128.0.0.0         On-link      192.168.56.1      1
""",
}


@pytest.fixture
def laptop(monkeypatch):
    adapters = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in ADAPTERS.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routing_table", lambda system: TABLES.get(system, ""))
    monkeypatch.setattr("socket.gethostname", lambda: "Den")
    monkeypatch.setattr("os.environ", {"GUIDEPOST_HOSTS": "table.example"})


@pytest.mark.parametrize("system", TABLES)
def test_the_default_routes_address_comes_first_and_a_tunnels_last(laptop, system):
    assert network.addresses(system) == ["172.20.1.7", "10.0.0.9", "192.168.56.1", "172.17.0.1", "10.8.0.2"]


def test_with_no_route_a_home_networks_address_comes_first(laptop):
    assert network.addresses("another")[0] == "192.168.56.1"


def test_links_name_the_first_address_and_the_others_are_offered_and_answered_to(laptop):
    others = network.open_up(8000)
    assert os.environ["GUIDEPOST_LAN_ORIGIN"] == "http://172.20.1.7:8000"
    assert (len(others), others[0]) == (4, "http://10.0.0.9:8000")
    hosts = ["table.example", *network.addresses(), "den", "den.local"]
    assert os.environ["GUIDEPOST_HOSTS"].split(",") == hosts


def test_the_dockerfile_keeps_the_containers_address_out_of_links(laptop):
    (origin,) = re.findall(
        r'^ENV GUIDEPOST_LAN_ORIGIN="(.*)"', (ROOT / "deploy" / "Dockerfile").read_text(), re.M
    )
    os.environ["GUIDEPOST_LAN_ORIGIN"] = origin
    assert (network.open_up(8000), os.environ["GUIDEPOST_LAN_ORIGIN"]) == ([], "")


def test_the_address_that_is_given_for_links_is_answered_to(install):
    host = install(GUIDEPOST_LAN_ORIGIN="http://den.example:8000/")
    host.start_from("migrate")
    visitor = Visitor(host.serve())
    assert [visitor.get("/healthz", Host=name).status for name in ("den.example:8000", "x.example")] == [
        200,
        400,
    ]
