import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from checks import check_screen, go
from playwright.sync_api import expect
from stack import Stack


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow_link(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()


class Metron(BaseHTTPRequestHandler):
    """Knows one series of two issues, and no releases."""

    def do_GET(self):
        series = {"id": 7, "name": "Tides", "year_began": 2001, "volume": 1, "issue_count": 2}
        issues = [{"id": n, "series": series, "number": str(n), "store_date": f"2001-0{n}-01"} for n in (1, 2)]
        credits = [{"creator": "Test Writer", "role": [{"name": "Writer"}]}]
        replies = {
            "/series/?name=tides": {"results": [{**series, "series": "Tides (2001)"}]},
            "/series/7/": {**series, "status": "Completed", "desc": "The sea comes in."},
            "/issue/?series_id=7": {"results": issues},
            "/issue/2/": {**issues[1], "credits": credits},
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(replies.get(self.path.split("&")[0], {"results": []})).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def connected(shop):
    with ThreadingHTTPServer(("127.0.0.1", 0), Metron) as metron:
        threading.Thread(target=metron.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{metron.server_port}"
        with Stack(shop, MAGPIE_METRON_URL=url, MAGPIE_METRON_TOKEN="test", MAGPIE_METRON_INTERVAL="0") as stack:
            yield stack
        metron.shutdown()


def test_the_demo_screens(open_page, demo):
    page = open_page(demo)
    next_up = demo.call("GET", "/comics/to-read")["items"][0]
    crossover = demo.call("GET", "/comics/lists")["items"][0]["id"]
    for name, path, text in [
        ("up-next", "", "Orbit Patrol #8"),
        ("to-read", "/to-read", "Harbour Lights #22"),
        ("your-series", "/series", "6 of 6 read"),
        ("series", f"/series/{next_up['series']['id']}", "#11 – #14"),
        ("issue", f"/issues/{next_up['issue']['id']}", "Mark as read"),
        ("list", f"/lists/{crossover}", "Night Garden #3"),
        ("statistics", "/statistics", "Series finished"),
    ]:
        go(page, f"/comics{path}")
        expect(page.get_by_text(text).first).to_be_visible()
        check_screen(page, f"comics-{name}")


def test_a_run_is_added_by_hand_and_read(open_page, account):
    page = open_page(account)
    go(page, "/comics/series")
    press(page, "Add by hand")
    page.get_by_label("Title").fill("Tides")
    page.get_by_label("Issue numbers").fill("1..11, ½")
    page.get_by_label("First on sale").fill("2020-01-31")
    press(page, "Save")
    expect(page.get_by_role("link", name="Tides #2")).to_contain_text("29")
    expect(page.get_by_text("#11 – #½")).to_be_visible()
    press(page, "Read up to here: Tides #3")
    expect(page.get_by_text("3 of 12 read")).to_be_visible()

    go(page, "/comics/to-read")
    press(page, "Read: Tides #4")
    expect(page.get_by_role("link", name="Tides #5")).to_be_visible()
    press(page, "Undo")
    follow_link(page, "Tides #4")
    press(page, "4 stars")
    expect(page.get_by_role("group", name="Your rating: 4")).to_be_visible()
    press(page, "Add to a list")
    page.get_by_label("A new list’s name").fill("Best")
    press(page, "Create")
    expect(page.get_by_text("Added to Best")).to_be_visible()

    go(page, "/comics/lists")
    follow_link(page, "Best")
    press(page, "Edit list")
    page.get_by_label("Find an issue to add").fill("tides #9")
    press(page, "Tides #9")
    press(page, "Move up: Tides #9")
    expect(page.locator(".row-title")).to_have_text(["Tides #9", "Tides #4"])


def test_a_list_is_imported(open_page, account):
    page = open_page(account)
    go(page, "/comics/import")
    books = (
        b'<ReadingList><Name>Event</Name><Books><Book Series="Tides" Number="1" Volume="2001"/></Books></ReadingList>'
    )
    page.get_by_label("File", exact=True).set_input_files({"name": "a.cbl", "mimeType": "text/xml", "buffer": books})
    press(page, "Preview")
    expect(page.get_by_text("Tides (2001) #1; your own entry")).to_be_visible()


def test_an_own_series_is_matched_to_the_catalogue(open_page, connected):
    account = connected.register()
    own = account.call("POST", "/comics/series", {"title": "Tides", "issues": [{"number": "1"}]})["id"]
    issue = account.call("GET", f"/comics/series/{own}/issues")["items"][0]["id"]
    account.call("PUT", f"/comics/issues/{issue}/read")
    page = open_page(account, allow=["404"])
    go(page, f"/comics/series/{own}")
    press(page, "Match to the catalogue")
    page.get_by_role("button", name="Tides (2001)").click()
    press(page, "Match")
    expect(page.get_by_text("1 of 2 read")).to_be_visible()
    expect(page.get_by_role("link", name="CC BY-SA 4.0")).to_be_visible()
    go(page, "/comics/search?kind=issues&q=tides+2")
    follow_link(page, "Tides #2")
    expect(page.get_by_text("Test Writer")).to_be_visible(timeout=30_000)
