"""The wire protocol, spoken by hand."""

import contextlib
import json
import re
import socket
import subprocess

from conftest import ROOT
from mutations import ROUNDS, damaged, seeded

HELLO = b'{"type":"hello","version":1}\n'


def exchange(stack, lines):
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(30)
        client.connect(f"{stack.folder.name}/server.sock")
        received = b""
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            client.sendall(lines)
            client.shutdown(socket.SHUT_WR)
        with contextlib.suppress(ConnectionResetError):
            while piece := client.recv(65536):
                received += piece
    return [json.loads(line) for line in received.splitlines()]


def test_the_manuals_example_works(stack):
    example = re.search(r"```sh\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)[1]
    printed = subprocess.check_output(example, shell=True, env=stack.environment)
    hello, response = map(json.loads, printed.splitlines())
    assert hello["version"] == 1 and response["status"] == 200 and "prices" in response["body"]["modules"]


def test_what_breaks_the_protocol_ends_the_connection_with_a_reason(stack):
    for lines, reason in [
        (b'{"type":"request","id":1}\n', "Start with"),
        (HELLO + b"[1]\n", "JSON object"),
        (HELLO + b'{"type":"request","id":1,"body":' + b"[" * 100_000 + b"\n", "nest"),
        (HELLO + b"x" * (17 << 20), "longer than"),
        (HELLO + b'{"type":"request","id":1,"size":999999999999}\n', "bytes"),
    ]:
        last = exchange(stack, lines)[-1]
        assert last["type"] == "error" and reason in last["message"]


def test_damaged_frames_never_stop_the_server(stack):
    headers = {"authorization": f"Bearer {stack.register().token}"}
    frames = [
        {
            "type": "request",
            "id": 1,
            "operation": "addPantryItem",
            "headers": headers,
            "body": {"name": "a", "quantity": 2},
        },
        {
            "type": "request",
            "id": 2,
            "operation": "listRanking",
            "path": ["drop"],
            "query": {"limit": "2"},
            "deadline": 5,
        },
        {"type": "request", "id": 3, "operation": "startImport", "path": ["urls"], "headers": headers, "size": 3},
        {"type": "chunk", "id": 3, "data": "YWJj"},
        {"type": "cancel", "id": 2},
    ]
    sample, chance = HELLO + b"".join(json.dumps(frame).encode() + b"\n" for frame in frames), seeded()
    assert {frame.get("id") for frame in exchange(stack, sample)} == {None, 1, 2, 3}
    for _ in range(300 * ROUNDS):
        lines = damaged(sample, chance)
        assert all(frame.get("status") != 500 for frame in exchange(stack, lines)), lines
    assert stack.server.poll() is None
