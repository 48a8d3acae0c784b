import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from tenk_site.network import lan_address


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(interfaces):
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
    assert lan_address() == home


def test_a_computer_on_no_network_is_told_so(plug_in):
    plug_in({})
    with pytest.raises(ImproperlyConfigured, match="Wi-Fi"):
        lan_address()
