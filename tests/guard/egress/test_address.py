"""The decision alone: nothing here makes a connection or a look-up."""

from ipaddress import ip_address

import pytest

from deskhand.guard.egress.address import destination, pin


@pytest.mark.parametrize(
    "host",
    [
        *("127.0.0.1", "127.1", "0x7f.1", "0177.0.0.1", "2130706433", "0", "１２７.０.０.１", "10.1.2.3"),
        *("169.254.169.254", "100.100.100.200", "168.63.129.16", "192.0.0.192", "198.18.0.1", "224.0.0.1"),
        *("[::1]", "::", "::ffff:7f00:1", "::127.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::808:808"),
        *("2002:7f00:1::", "2001::1", "fd00:ec2::254", "fe80::1%eth0", "fec0::1", "ff02::1"),
        *("localhost", "LOCALHOST.", "a.localhost", "printer", "nas.local", "metadata.google.internal"),
    ],
)
def test_private_addresses_are_known_however_they_are_spelt(host):
    assert destination(host, 80).private


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("Example.TEST.", "example.test"),
        ("例子.test", "xn--fsqu00a.test"),
        ("0x08080808", "8.8.8.8"),
        ("::ffff:8.8.8.8", "8.8.8.8"),
        ("64:ff9b::808:808", "[64:ff9b::808:808]"),
        ("host.deskhand.internal", "localhost:80"),
        ("0x7f.1", "127.0.0.1:80"),
    ],
)
def test_a_host_has_one_name(host, name):
    assert destination(host, 80).name == name


@pytest.mark.parametrize("host", ["", "a b", "a..b", "*.a.test", "a@b.test", "1.2.3.4.5", "999.1.1.1", "a\0"])
def test_what_is_no_host_is_refused(host):
    with pytest.raises(ValueError, match="not a host"):
        destination(host, 80)


def test_a_name_is_pinned_to_its_public_addresses_or_else_is_private():
    named, public, inner = destination("a.test", 443), ip_address("8.8.8.8"), ip_address("10.0.0.1")
    assert pin(named, [inner, public]) == (named, [public])
    assert pin(named, [inner])[0].name == "a.test:443"


def test_fake_addresses_are_excused_only_on_request_and_only_for_names():
    fake = [ip_address("198.18.0.7")]
    assert pin(destination("a.test", 443), fake)[0].private
    assert not pin(destination("a.test", 443), fake, fake_ip=True)[0].private
    assert pin(destination("198.18.0.7", 443), fake, fake_ip=True)[0].private
    assert pin(destination("a.test", 443), [ip_address("10.0.0.1")], fake_ip=True)[0].private
