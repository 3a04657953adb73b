"""Network addresses: ours, as other devices reach it, and a visitor's."""

from ipaddress import IPv6Address, IPv6Network, ip_address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "bridge")


def is_this_machine_only(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_address() -> str | None:
    """Our likeliest IPv4 address on the classroom's network, read from the interfaces."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL) or "Virtual" in adapter.nice_name, entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
        and not (ip_address(entry.ip).is_loopback or ip_address(entry.ip).is_link_local)
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def subscriber(host: str) -> str:
    """What a limit counts by. With IPv6, one connection has a whole /64 to choose from."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
