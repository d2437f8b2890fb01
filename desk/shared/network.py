"""This computer's addresses on local networks, as the system lists them. Nothing is sent to find them."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr


def local_addresses() -> list[str]:
    return reachable(
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    )


def reachable(addresses: Iterable[str]) -> list[str]:
    """Keep those that a phone in the room can reach and the internet cannot, the likeliest first."""
    local = {a for a in map(IPv4Address, addresses) if not (a.is_global or a.is_loopback or a.is_link_local)}
    # Routers and hotspots mostly hand out 192.168 or 10, and virtual machines mostly take 172.
    return [str(a) for a in sorted(local, key=lambda a: (a.packed[0] != 192, a.packed[0] != 10, a))]
