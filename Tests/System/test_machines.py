"""Two gateways and two servers over TCP, as on several machines."""

import signal

import pytest
import requests
from stack import Api, Stack, answers, free_port, wait_until


@pytest.fixture
def fleet(shop, folder):
    """Each gateway knows one server; `both` knows the two."""
    first, second, secret = f"127.0.0.1:{free_port()}", f"127.0.0.1:{free_port()}", "shared"
    with Stack(shop, MAGPIE_SERVER=first, MAGPIE_SERVER_SECRET=secret, MAGPIE_LOG_LEVEL="error") as stack:
        stack.other_server = stack.start(
            "magpie-server", "serve", log=folder / "other", MAGPIE_SERVER=second, MAGPIE_LOG_LEVEL="debug"
        )

        def gateway(servers, **settings):
            address = f"127.0.0.1:{free_port()}"
            stack.start("magpie-gateway", MAGPIE_LISTEN=address, MAGPIE_SERVER=servers, **settings)
            return Api(f"http://{address}")

        stack.other = gateway(second)
        wait_until(lambda: answers(f"{stack.other.url}/healthz"))
        stack.both = gateway(f"{first},{second}", log=folder / "both", MAGPIE_LOG_LEVEL="info")
        stack.stranger = gateway(first, log=folder / "stranger", MAGPIE_SERVER_SECRET="guess", MAGPIE_LOG_LEVEL="info")
        wait_until(lambda: (folder / "both").read_text().count("Connected") == 2)
        yield stack


def test_a_gateway_spreads_requests_and_fails_over(fleet, folder):
    account = fleet.register()
    for _ in range(40):
        fleet.both.call("GET", "/me", token=account.token)
    assert 10 <= (folder / "other").read_text().count('"getMe"') <= 30
    fleet.server.kill()
    for _ in range(20):
        assert fleet.both.call("GET", "/me", token=account.token)["email"] == account.email


def test_a_server_that_hangs_gets_no_more_requests(fleet):
    def is_answered():
        try:
            return requests.get(f"{fleet.both.url}/api/v1/capabilities", timeout=1).ok
        except requests.Timeout:
            return False

    fleet.server.send_signal(signal.SIGSTOP)
    assert sum(is_answered() for _ in range(20)) >= 18


def test_an_alert_from_any_process_reaches_a_client_on_any_gateway(fleet, shop):
    account, url = fleet.register(), shop.sell("Kettle", "30.00")
    account.track(url)
    headers = {"Authorization": f"Bearer {account.token}"}
    with requests.get(
        f"{fleet.other.url}/api/v1/notifications/events", headers=headers, stream=True, timeout=20
    ) as events:
        shop.sell("Kettle", "27.00", url)
        runs = [fleet.start("magpie-server", "update-prices", "--all") for _ in range(2)]
        assert b"event: inbox" in events.iter_lines(chunk_size=1)
    assert [run.wait(30) for run in runs] == [0, 0]
    assert len(fleet.other.call("GET", "/notifications", token=account.token)["items"]) == 1


def test_a_gateway_with_another_secret_is_turned_away(fleet, folder):
    wait_until(lambda: "MAGPIE_SERVER_SECRET" in (folder / "stranger").read_text())
    assert requests.get(f"{fleet.stranger.url}/healthz").status_code == 503
