"""Requests and files that are past a limit, or damaged."""

import gzip
import io
import json
import socket
import zipfile
from pathlib import Path

import pytest
import requests
from mutations import ROUNDS, damaged, seeded
from stack import wait_until

SAMPLES = sorted((Path(__file__).parent / "imports").iterdir())


@pytest.fixture(scope="module")
def send(stack):
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {stack.register().token}"
    return lambda method, path, **options: session.request(method, f"{stack.url}/api/v1{path}", timeout=60, **options)


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b'{"name": "' + b"a" * (1 << 20) + b'"}', 413, "1024 KiB"),
        (iter([b" " * 600_000] * 2), 413, "1024 KiB"),
        (b'{"name": ' + b"[" * 100_000, 400, "nest"),
        (b'{"name": "a\\u0000b"}', 400, "NUL"),
        (b'{"name": "a\0b"}', 400, "cannot be read"),
        (b'{"name": "\xc3\x28"}', 400, "UTF-8"),
        (b'{"name": "a"}, "operation": "deleteAccount"', 400, "cannot be read"),
        (b'{"name": 5}', 422, "name must be text"),
    ],
    ids=["large", "large in chunks", "deep", "escaped NUL", "NUL", "broken UTF-8", "a second field", "a wrong type"],
)
def test_a_bad_body_is_refused_with_its_cause(send, body, status, reason):
    reply = send("POST", "/pantry/items", data=body)
    assert (reply.status_code, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert reason in reply.json()["detail"]


def test_bad_addresses_and_headers_are_refused(send):
    assert send("GET", "/pantry/items?q=a%00b").status_code == 400
    assert send("GET", "/pantry/items?q=%ff%fe").status_code == 200
    assert send("GET", "/status", headers={"X-Filler": "a" * 17_000}).status_code == 431


def test_clients_that_drip_are_dropped(stack):
    heads = [
        b"GET / HTTP/1.1\r\nX-Slow: ",
        b"POST /api/v1/auth/login HTTP/1.1\r\nHost: a\r\nContent-Length: 9999\r\n\r\n",
    ]
    clients = [socket.create_connection(("127.0.0.1", stack.port)) for _ in heads]

    def is_dropped(client):
        try:
            client.sendall(b"a")
            return False
        except OSError:
            return True

    for client, head in zip(clients, heads, strict=True):
        client.sendall(head)
    wait_until(lambda: all([is_dropped(client) for client in clients]), seconds=20)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_bombs_and_entities_are_refused_by_every_importer(send, folder):
    (folder / "secret").write_text("not-for-import")
    laughs = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    blank = b" " * (129 << 20)
    files = [
        gzip.compress(blank, 1),
        zipped({"xl/worksheets/sheet1.xml": blank}),
        zipped({"url-watches.json": blank}),
        f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><ReadingList><Name>&e10;</Name></ReadingList>'.encode(),
        f'<!DOCTYPE a [<!ENTITY e SYSTEM "file://{folder}/secret">]><Document><Ntry>&e;</Ntry></Document>'.encode(),
        b"<a>" * 200_000,
        b"[" * 200_000,
    ]
    for kind in send("GET", "/imports/kinds").json()["items"]:
        for number, file in enumerate(files):
            reply = send("POST", f"/imports/kinds/{kind['kind']}?dryRun=true", data=file)
            # To a reader of links, markup is a line that holds no link.
            is_refused = reply.status_code == 422 or reply.json()["failed"] == reply.json()["total"]
            assert is_refused and "not-for-import" not in reply.text, (kind["kind"], number, reply.text)


def test_every_kind_of_import_has_a_sample(send):
    kinds = {kind["kind"] for kind in send("GET", "/imports/kinds").json()["items"]}
    assert kinds == {sample.name.split(".")[0] for sample in SAMPLES}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_damaged_files_never_stop_an_import(stack, send, sample):
    """A sample is named after its kind. One that ends in .zip.json lists the files of an archive."""
    chance, path = seeded(), f"/imports/kinds/{sample.name.split('.')[0]}?currency=EUR"

    def file(change):
        if not sample.name.endswith(".zip.json"):
            return change(sample.read_bytes())
        parts = {
            name: (part if isinstance(part, str) else json.dumps(part)).encode()
            for name, part in json.loads(sample.read_text()).items()
        }
        chosen = chance.choice(sorted(parts))
        return zipped(parts | {chosen: change(parts[chosen])})

    assert send("POST", path, data=file(bytes)).status_code == 201
    for _ in range(40 * ROUNDS):
        data = file(lambda whole: damaged(whole, chance))
        assert send("POST", path, data=data).status_code in (201, 422), data
    wait_until(
        lambda: stack.sql("SELECT count(*) FROM job WHERE kind = 'import' AND last_error IS NULL") == "0", 60 * ROUNDS
    )
    assert stack.sql("SELECT string_agg(last_error, ' ') FROM job WHERE kind = 'import'") == ""


@pytest.mark.parametrize(
    "sample", sorted((Path(__file__).parent / "statements").iterdir()), ids=lambda sample: sample.name
)
def test_damaged_statements_are_read_or_refused(send, sample):
    chance = seeded()
    assert send("POST", "/subscriptions/scan", data=sample.read_bytes()).status_code == 200
    for _ in range(60 * ROUNDS):
        data = damaged(sample.read_bytes(), chance)
        assert send("POST", "/subscriptions/scan", data=data).status_code in (200, 422), data
