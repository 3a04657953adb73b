import pytest
from ifaddr import IP, Adapter

from app.settings import Settings
from app.web.network import is_this_machine_only, network_addresses, tablet_addresses


def with_adapters(monkeypatch, **addresses):
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def hosts():
    return [address.host for address in network_addresses()]


def test_the_address_for_tablets_is_the_wifis_and_not_a_virtual_networks(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.23")
    assert hosts() == ["192.168.1.23", "172.17.0.1"]


def test_a_laptop_on_no_network_has_no_address_for_tablets(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    assert hosts() == []


def test_addresses_that_no_tablet_can_reach_are_known():
    assert all(map(is_this_machine_only, ["localhost", "a.localhost", "127.0.0.2", "[::1]"]))
    assert not any(map(is_this_machine_only, ["192.168.1.23", "skolan.example"]))


@pytest.mark.parametrize(
    ("name", "ip", "prefix"),
    [
        ("wg0", "10.8.0.2", 24),
        ("tap0", "10.8.0.2", 24),
        ("tailscale0", "100.101.1.2", 32),
        ("kontoret", "10.8.0.2", 32),
        ("hemma", "100.101.1.2", 10),
        ("WireGuard Tunnel", "10.8.0.2", 24),
        ("TAP-Windows Adapter V9", "10.8.0.2", 24),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", 24),
    ],
)
def test_wifi_comes_first_then_the_cable_and_a_tunnel_last(monkeypatch, name, ip, prefix):
    adapters = [
        Adapter("1", name, [IP(ip, prefix, name)]),
        Adapter("2", "Realtek PCIe GbE Family Controller", [IP("10.1.0.5", 16, "")]),
        Adapter("3", "Intel(R) Wi-Fi 6 AX201 160MHz", [IP("10.2.0.5", 16, "")]),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert hosts() == ["10.2.0.5", "10.1.0.5", ip]


def test_tablets_are_offered_only_addresses_that_the_server_listens_on(monkeypatch):
    with_adapters(monkeypatch, eth0="10.1.0.5", wlan0="10.2.0.5")
    for setting, offered in {
        "0.0.0.0": ["10.2.0.5", "10.1.0.5"],
        "10.1.0.5": ["10.1.0.5"],
        "": [],
    }.items():
        assert [host for host, _ in tablet_addresses(Settings(network_address=setting))] == offered
