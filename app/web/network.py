"""The address at which other devices reach this machine."""

from ipaddress import ip_address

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
