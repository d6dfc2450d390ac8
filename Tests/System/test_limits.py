"""One client against the rest, with the request limits on."""

import contextlib
import resource
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from stack import Stack, wait_until

MEBIBYTE = 1 << 20


@pytest.fixture(scope="module")
def limited(shop):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with Stack(shop, MAGPIE_RATE_LIMIT="on") as stack:
        yield stack


@pytest.fixture
def begin(limited):
    """Sends a request's head, and gives its socket."""
    with contextlib.ExitStack() as sockets:

        def begin(request, token, size=0):
            client = sockets.enter_context(socket.create_connection(("127.0.0.1", limited.port), timeout=60))
            head = f"{request} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\nContent-Length: {size}\r\n\r\n"
            client.sendall(head.encode())
            return client

        yield begin


def status(client):
    return int(client.recv(4096).split()[1])


def upload(stack, account):
    headers = {"Authorization": f"Bearer {account.token}"}
    return requests.put(f"{stack.url}/api/v1/me/avatar", data=bytes(100_000), headers=headers, timeout=60).status_code


def read_to_the_end(stream):
    received = b""
    while not received.endswith(b"0\r\n\r\n"):
        received += stream.recv(4096)


def test_a_large_body_with_a_bad_token_is_refused_before_it_is_read(begin):
    assert status(begin("POST /api/v1/imports/kinds/urls", "invalid", 60 * MEBIBYTE)) == 401


def test_stalled_uploads_take_one_users_share_and_no_more(limited, begin):
    heavy, light = limited.register(), limited.register()

    def stall(client):
        client.settimeout(2)
        try:
            client.sendall(bytes(15 * MEBIBYTE))
        except TimeoutError:
            return False
        return True

    clients = [begin("POST /api/v1/imports/kinds/urls", heavy.token, 60 * MEBIBYTE) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(stall, clients)) <= 4
    assert upload(limited, light) == 422


def test_uploads_that_end_together_are_all_answered(limited, begin):
    heavy, size = limited.register(), 100_000

    def finish(client):
        client.sendall(bytes(size))
        return status(client)

    clients = [begin("PUT /api/v1/me/avatar", heavy.token, size) for _ in range(200)]
    with ThreadPoolExecutor(200) as pool:
        assert set(pool.map(finish, clients)) == {422, 429}


def test_a_users_oldest_stream_makes_room_and_all_end_at_sign_out(limited, begin):
    heavy, streams = limited.register(), []
    for _ in range(33):
        streams.append(begin("GET /api/v1/notifications/events", heavy.token))
        assert status(streams[-1]) == 200
    read_to_the_end(streams[0])
    heavy.call("POST", "/auth/logout")
    read_to_the_end(streams[-1])


def ended(client):
    client.settimeout(0.2)
    try:
        while client.recv(65536):
            pass
    except TimeoutError:
        return False
    except ConnectionResetError:
        pass
    return True


def test_idle_connections_make_room_for_newcomers(shop):
    with Stack(shop, MAGPIE_RATE_LIMIT="on") as stack, contextlib.ExitStack() as sockets:
        request, clients = b"GET /api/nothing HTTP/1.1\r\nHost: a\r\n\r\n", []
        for _ in range(4200):
            clients.append(sockets.enter_context(socket.create_connection(("127.0.0.1", stack.port), timeout=20)))
            clients[-1].sendall(request)
            assert status(clients[-1]) == 404
        assert stack.is_healthy()
        # An eighth of the 4,096 places is kept free, and the longest idle go first.
        assert ended(clients[500]) and not ended(clients[700])


def test_one_users_readings_get_half_of_the_scraper_processes(shop, folder):
    scraper, started = folder / "scraper", folder / "started"
    scraper.write_text(f'#!/bin/sh\ngrep -oE "heavy|light" >>{started}\nexec sleep 60\n')
    scraper.chmod(0o755)
    started.touch()
    with Stack(shop, MAGPIE_RATE_LIMIT="on", MAGPIE_SCRAPER=str(scraper)) as stack, ThreadPoolExecutor(13) as pool:
        heavy, light = stack.register(), stack.register()
        for number in range(12):
            pool.submit(heavy.call, "POST", "/products", {"url": f"https://shop.example/heavy-{number}"})
        wait_until(lambda: started.read_text().count("heavy") >= 4)
        pool.submit(light.call, "POST", "/products", {"url": "https://shop.example/light"})
        wait_until(lambda: "light" in started.read_text())
        children = [path.read_text().split() for path in Path(f"/proc/{stack.server.pid}/task").glob("*/children")]
        assert sum(map(len, children)) <= 8
        stack.server.terminate()


def test_one_users_stuck_requests_leave_room_for_another(limited, begin):
    heavy, light = limited.register(), limited.register()
    command = ["psql", "-XAtq", "-h", limited.cluster, "-U", "magpie", limited.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as locker:
        print("BEGIN; LOCK TABLE personal_token; SELECT 'locked';", file=locker.stdin, flush=True)
        assert locker.stdout.readline() == "locked\n"
        stuck = [begin("GET /api/v1/me/tokens", heavy.token) for _ in range(600)]
        wait_until(lambda: int(limited.sql("SELECT count(*) FROM pg_locks WHERE NOT granted")) >= 6)
        assert light.call("GET", "/me")["email"] == light.email
    assert {status(client) for client in stuck} == {200}
