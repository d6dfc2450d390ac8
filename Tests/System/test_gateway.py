"""HTTPS, proxies, logs and metrics."""

import json
import signal
import socket
import ssl
import subprocess

import requests
from conftest import ROOT
from stack import PASSWORD, answers, free_port, wait_until


def make_certificate(folder, name="certificate"):
    """Replaces the key too. Gives the certificate as the gateway sends it."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-keyout", folder / "key.pem", "-out", folder / f"{name}.pem"]
    subprocess.run(
        [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files], check=True, capture_output=True
    )
    return (folder / f"{name}.pem").read_text()


def start_gateway(stack, **options):
    port = free_port()
    return stack.start("magpie-gateway", MAGPIE_LISTEN=f"127.0.0.1:{port}", **options), port


def test_the_certificate_is_reloaded_on_sighup(stack, folder):
    first, log = make_certificate(folder), folder / "log"
    files = {"MAGPIE_TLS_CERTIFICATE": str(folder / "certificate.pem"), "MAGPIE_TLS_KEY": str(folder / "key.pem")}
    gateway, port = start_gateway(stack, log=log, **files)
    wait_until(lambda: answers(f"https://127.0.0.1:{port}/healthz", context=ssl.create_default_context(cadata=first)))

    make_certificate(folder, "unused")
    gateway.send_signal(signal.SIGHUP)
    wait_until(lambda: "Kept the old certificate" in log.read_text())
    assert ssl.get_server_certificate(("127.0.0.1", port)) == first

    second = make_certificate(folder)
    gateway.send_signal(signal.SIGHUP)
    wait_until(lambda: ssl.get_server_certificate(("127.0.0.1", port)) == second)
    gateway.terminate()
    assert gateway.wait(10) == 0


def address_seen(stack, url, **options):
    """The address that Magpie notes for a sign-in which claims to come from elsewhere."""
    login = {"email": stack.register().email, "password": PASSWORD}
    claim = {"X-Forwarded-For": "203.0.113.9"}
    token = requests.post(f"{url}/api/v1/auth/login", json=login, headers=claim, **options).json()["accessToken"]
    sessions = stack.call("GET", "/me/sessions", token=token)["items"]
    return next(session["address"] for session in sessions if session["isCurrent"])


def test_forwarded_addresses_are_believed_only_from_a_configured_proxy(stack):
    _, port = start_gateway(stack, MAGPIE_TRUSTED_PROXIES="127.0.0.1")
    wait_until(lambda: answers(f"http://127.0.0.1:{port}/healthz"))
    assert address_seen(stack, stack.url) == "127.0.0.1"
    assert address_seen(stack, f"http://127.0.0.1:{port}") == "203.0.113.9"


def test_the_nginx_example_passes_requests_and_live_events(stack, folder):
    make_certificate(folder)
    (_, port), public = start_gateway(stack, MAGPIE_TRUSTED_PROXIES="127.0.0.2"), free_port()
    site = (ROOT / "deploy/nginx.conf").read_text()
    for example, real in {
        "listen 443": f"listen 127.0.0.1:{public}",
        "/etc/ssl/magpie/fullchain.pem": f"{folder}/certificate.pem",
        "/etc/ssl/magpie/privkey.pem": f"{folder}/key.pem",
        "127.0.0.1:8080;": f"127.0.0.1:{port}; proxy_bind 127.0.0.2;",
    }.items():
        site = site.replace(example, real)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths}\n{site}}}"
    )
    stack.start("/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf")
    url, verify = f"https://127.0.0.1:{public}", str(folder / "certificate.pem")
    wait_until(lambda: answers(f"{url}/healthz", context=ssl.create_default_context(cafile=verify)))
    assert address_seen(stack, url, verify=verify) == "127.0.0.1"

    account = stack.register()
    headers = {"Authorization": f"Bearer {account.token}"}
    with requests.get(
        f"{url}/api/v1/notifications/events", headers=headers, verify=verify, stream=True, timeout=10
    ) as events:
        account.call("POST", "/pantry/items", {"name": "Rice"})
        assert b"event: pantry" in events.iter_lines(chunk_size=1)


def test_one_id_names_a_request_in_both_logs_and_no_secret_does(stack, folder):
    log, settings = folder / "log", {"MAGPIE_SERVER": f"unix:{folder}/socket", "MAGPIE_LOG_LEVEL": "debug"}
    server = stack.start("magpie-server", "serve", log=log, **settings)
    _, port = start_gateway(stack, log=log, **settings)
    url = f"http://127.0.0.1:{port}"
    wait_until(lambda: answers(f"{url}/healthz"))
    reply = requests.post(f"{url}/api/v1/auth/login", json={"email": stack.register().email, "password": PASSWORD})
    session = reply.json()
    feed = requests.post(f"{url}/api/v1/agenda/feed", headers={"Authorization": f"Bearer {session['accessToken']}"})
    secret = feed.json()["url"].split("/")[-2]
    assert answers(f"{url}/api/v1/calendars/{secret}/agenda.ics")
    server.terminate()
    assert server.wait(15) == 0

    lines = [json.loads(line) for line in log.read_text().splitlines() if line.startswith("{")]
    assert {line["process"] for line in lines if line.get("request") == reply.headers["X-Request-Id"]} == {
        "gateway",
        "server",
    }
    assert not any(
        word in log.read_text() for word in (PASSWORD, session["accessToken"], session["refreshToken"], secret)
    )


def test_metrics_are_served_on_their_own_address_only(stack):
    private = free_port()
    _, port = start_gateway(stack, MAGPIE_METRICS_LISTEN=f"127.0.0.1:{private}")
    wait_until(lambda: answers(f"http://127.0.0.1:{port}/healthz"))
    stack.register()
    requests.get(f"http://127.0.0.1:{port}/api/v1/me")
    lines = requests.get(f"http://127.0.0.1:{private}/metrics").text.splitlines()
    values = {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}
    assert values['magpie_http_requests_total{operation="getMe",status="401"}'] == 1
    assert values["magpie_up"] == 1 and values["magpie_users"] >= 1 and "magpie_products_due" in values
    assert (
        values['magpie_http_request_duration_seconds_bucket{le="+Inf"}']
        == values["magpie_http_request_duration_seconds_count"]
    )
    assert "magpie_up" not in requests.get(f"http://127.0.0.1:{port}/metrics").text


def test_an_address_that_sends_too_much_is_told_to_wait(stack):
    _, port = start_gateway(stack, MAGPIE_RATE_LIMIT="on", MAGPIE_SERVER=f"unix:{stack.folder.name}/absent")
    wait_until(lambda: answers(f"http://127.0.0.1:{port}/"))
    with socket.create_connection(("127.0.0.1", port), timeout=30) as client, client.makefile("rb") as replies:
        client.sendall(b"GET /api/v1/status HTTP/1.1\r\nHost: a\r\n\r\n" * 1999 + b"GET / HTTP/1.0\r\n\r\n")
        text = replies.read()
    assert text.count(b"HTTP/1.1 503") >= 1000 and b"HTTP/1.1 429" in text and text.count(b"Retry-After") == 1999
