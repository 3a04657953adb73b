"""Network addresses: ours, as other devices reach it, and a visitor's."""

import re
from ipaddress import IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from app.settings import Settings

EVERY_NETWORK = "0.0.0.0"

# Adapters' names: short ones on Linux and macOS, descriptions on Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|tailscale|tap-|tunnel|virtual|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_SHARED_RANGE = ip_network("100.64.0.0/10")  # Tailscale's, and mobile operators'


class NetworkAddress(NamedTuple):
    host: str
    adapter: str  # the system's name for it, such as wlan0


def is_this_machine_only(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_addresses() -> list[NetworkAddress]:
    """This machine's IPv4 addresses, with the likeliest to be on the tablets' network first."""
    found = [
        (_unlikeliness(adapter.nice_name, entry), NetworkAddress(entry.ip, adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
        and not (is_this_machine_only(entry.ip) or ip_address(entry.ip).is_link_local)
    ]
    return [address for _rank, address in sorted(found, key=lambda pair: pair[0])]


def _unlikeliness(adapter: str, entry: ifaddr.IP) -> tuple[bool, ...]:
    is_tunnel = entry.network_prefix >= 31  # it has no neighbours
    return (
        is_tunnel or bool(_VIRTUAL.search(adapter)),
        ip_address(str(entry.ip)) in _SHARED_RANGE,
        not _WIFI.search(adapter),
    )


def tablet_addresses(settings: Settings) -> list[NetworkAddress]:
    """What a QR code may hold in place of localhost, best first. It follows a change of wifi."""
    if settings.network_address == EVERY_NETWORK:
        return network_addresses()
    return [NetworkAddress(settings.network_address, "")] if settings.network_address else []


def subscriber(host: str) -> str:
    """The address that limits are counted by.

    For IPv6 it is the /64, which one subscriber holds.
    """
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
