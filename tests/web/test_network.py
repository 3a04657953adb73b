from ifaddr import IP, Adapter

from app.web.network import is_this_machine_only, network_address


def with_adapters(monkeypatch, **addresses):
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def test_the_address_for_tablets_is_the_wifis_and_not_a_virtual_networks(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.23")
    assert network_address() == "192.168.1.23"


def test_a_laptop_on_no_network_has_no_address_for_tablets(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    assert network_address() is None


def test_addresses_that_no_tablet_can_reach_are_known():
    assert all(map(is_this_machine_only, ["localhost", "a.localhost", "127.0.0.2", "[::1]"]))
    assert not any(map(is_this_machine_only, ["192.168.1.23", "skolan.example"]))
