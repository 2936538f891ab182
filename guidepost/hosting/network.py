"""The addresses at which other devices may reach this machine. Finding them sends nothing."""

import ipaddress
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import ifaddr

# Adapters that no phone in the room is on.
TUNNELS = ("ipsec", "ppp", "tailscale", "tap", "tun", "utun", "wg", "zt")
# A default route in each system's table. Windows gives the adapter's address, and the others its name.
LINUX_ROUTE = r"^(?P<adapter>\S+)\s+0{8}\s+(?:\S+\s+){4}(?P<metric>\d+)\s+0{8}\s"
WINDOWS_ROUTE = r"^ *0\.0\.0\.0 +0\.0\.0\.0 .* (?P<adapter>[\d.]+) +(?P<metric>\d+) *$"
BSD_ROUTE = r"^default +\S+ +\S+ +(?:\d+ +)*(?P<adapter>[a-z]\S*)(?P<metric>)"


def _routing_table(system: str) -> str:
    try:
        if system == "linux":
            return Path("/proc/net/route").read_text()
        command = ["route", "print", "-4"] if system == "win32" else ["netstat", "-rn", "-f", "inet"]
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _default_routes(system: str) -> list[str]:
    """Their adapters, the preferred one first."""
    pattern = {"linux": LINUX_ROUTE, "win32": WINDOWS_ROUTE}.get(system, BSD_ROUTE)
    routes = re.finditer(pattern, _routing_table(system), re.MULTILINE)
    return [route["adapter"] for route in sorted(routes, key=lambda route: int(route["metric"] or 0))]


def addresses(system: str = sys.platform) -> list[str]:
    """This machine's IPv4 addresses: the default route's first, and then those typical of a home network."""
    routes = _default_routes(system)
    found = {ip.ip: each.name for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)}

    def rank(ip: str) -> tuple[bool, int, bool, bool, str]:
        route = next(
            (place for place, adapter in enumerate(routes) if adapter in (ip, found[ip])), len(routes)
        )
        return (
            found[ip].startswith(TUNNELS),
            route,
            not ip.startswith("192.168."),
            not ip.startswith("10."),
            ip,
        )

    usable = (ip for ip in found if not (ipaddress.ip_address(ip).is_loopback or ip.startswith("169.254.")))
    return sorted(usable, key=rank)


def open_up(port: int) -> list[str]:
    """Lets the settings answer to this machine's names, and name it in links. Returns its other addresses.

    A GUIDEPOST_LAN_ORIGIN that is set stands, even an empty one: a container's own address is of no use.
    """
    found, name = addresses(), socket.gethostname().lower()
    hosts = [os.environ.get("GUIDEPOST_HOSTS", ""), *found, name, f"{name}.local"]
    os.environ["GUIDEPOST_HOSTS"] = ",".join(filter(None, hosts))
    if not found or "GUIDEPOST_LAN_ORIGIN" in os.environ:
        return []
    os.environ["GUIDEPOST_LAN_ORIGIN"], *others = (f"http://{ip}:{port}" for ip in found)
    return others
