import errno
import socket
from unittest.mock import MagicMock, Mock

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from tenk_site.network import check_port, lan_addresses


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(interfaces, routed=None):
        probe = MagicMock()
        probe.__enter__.return_value = probe
        probe.__exit__.return_value = False
        probe.connect.side_effect = None if routed else OSError("Network is unreachable")
        probe.getsockname.return_value = (routed, 50000)
        monkeypatch.setattr(socket, "socket", lambda *kind: probe)
        always = {"lo": "127.0.0.1", "eth8": "169.254.3.4", "eth9": ("fe80::1", 0, 2)}
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in (always | interfaces).items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug_in


@pytest.mark.parametrize(
    ("others", "home"),
    [
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "utun3": "10.0.0.2"}, "10.0.0.7"),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"}, "192.168.86.4"),
        ({"eth0": "100.64.0.9", "eth1": "172.16.0.2"}, "192.168.1.20"),
        ({"tailscale0": "100.64.0.9"}, "203.0.113.9"),
    ],
)
def test_the_home_network_is_preferred(plug_in, others, home):
    plug_in(others | {"wlan0": home})
    assert lan_addresses()[0] == home


def test_the_default_route_comes_first_unless_it_is_a_vpn(plug_in):
    interfaces = {"eth0": "192.168.0.2", "wlan0": "192.168.1.20", "tun0": "10.8.0.2"}
    plug_in(interfaces, routed="192.168.1.20")
    assert lan_addresses() == ["192.168.1.20", "192.168.0.2", "10.8.0.2"]
    plug_in(interfaces, routed="10.8.0.2")
    assert lan_addresses()[-1] == "10.8.0.2"


def test_a_computer_on_no_network_is_told_so(plug_in):
    plug_in({})
    with pytest.raises(ImproperlyConfigured, match="Wi-Fi"):
        lan_addresses()


def test_a_port_that_windows_reserves_gets_advice_that_helps(monkeypatch):
    refusal = OSError(errno.EACCES, "Access is forbidden (while attempting to bind on address)")
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=refusal))
    with pytest.raises(ImproperlyConfigured, match=r"used: Access is forbidden\.\n.*--port 18000"):
        check_port("127.0.0.1", 8000, elsewhere="tenk serve --port 18000")
