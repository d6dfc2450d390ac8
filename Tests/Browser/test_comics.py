import json
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from checks import DESKTOP, PHONE, check_screen, go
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
        self.send_response(200 if self.headers["Authorization"] == "Bearer test" else 401)
        self.end_headers()
        self.wfile.write(json.dumps(replies.get(self.path.split("&")[0], {"results": []})).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def unconnected(shop):
    """A Magpie that may ask both catalogues. `shop` plays the one that needs no account."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Metron) as metron:
        threading.Thread(target=metron.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{metron.server_port}"
        gcd = {"MAGPIE_GCD_URL": f"{shop.url}/gcd", "MAGPIE_GCD_INTERVAL": "0"}
        with Stack(shop, MAGPIE_METRON_URL=url, MAGPIE_METRON_INTERVAL="0", **gcd) as stack:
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
        ("pull-list", "/collection", "€3.99"),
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


def serve(shop, path, reply):
    shop.pages[path] = (200, "application/json", json.dumps(reply).encode())


def test_the_first_run_leads_to_the_catalogue_without_an_account(open_page, unconnected, shop):
    series = {"api_url": "https://www.comics.org/api/series/9/", "name": "Maree", "year_began": 2001, "language": "it"}
    serve(shop, "/gcd/series/name/maree/?format=json&page=1", {"results": [series]})
    serve(shop, "/gcd/series/9/?format=json", series)
    issue = {"issue_id": 91, "number": "1", "on_sale_date": "2001-03-07", "key_date": "2001-03-00", "cover_url": ""}
    serve(shop, "/gcd/series/9/overview/?format=json&page=1", {"results": [issue]})
    admin = unconnected.register_admin()
    page = open_page(unconnected.register())
    go(page, "/comics")
    expect(page.get_by_text("to switch one on")).to_contain_text(admin.user["username"])
    check_screen(page, "comics-whom-to-ask")

    admins_page = open_page(admin)
    go(admins_page, "/comics")
    expect(admins_page.get_by_label("Metron’s API token")).to_be_visible()
    check_screen(admins_page, "comics-first-run")
    press(admins_page, "Use it without an account")
    expect(admins_page.get_by_role("link", name="Find a series")).to_be_visible()

    go(page, "/comics/search?q=maree")
    follow_link(page, "Maree (2001)")
    expect(page.get_by_role("link", name="Maree #1")).to_be_visible()
    credit = page.get_by_role("link", name="Grand Comics Database")
    expect(credit).to_have_attribute("href", "https://www.comics.org/series/9/")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_pulled_issue_is_bought(open_page, account, size):
    price = {"amount": "4.50", "currency": "EUR"}
    days = [str(date.today() + timedelta(days)) for days in (7, 35)]
    issues = [{"number": str(n), "onSaleDate": day, "coverPrice": price} for n, day in enumerate(days, 1)]
    series = account.call("POST", "/comics/series", {"title": "Tides", "issues": issues})["id"]
    page = open_page(account, size)
    go(page, f"/comics/series/{series}")
    press(page, "Pull")
    expect(page.get_by_role("button", name="Unfollow")).to_be_visible()
    go(page, "/comics/collection")
    expect(page.locator(".stat")).to_contain_text("€9.00")
    press(page, "Bought: Tides #1")
    expect(page.locator(".stat")).to_contain_text("€4.50")
    press(page, "Owned")
    follow_link(page, "Tides #1")
    press(page, "Price and day")
    page.get_by_label("Price paid").fill("3")
    page.get_by_label("Currency").select_option("EUR")
    check_screen(page, "comics-price-paid")
    press(page, "Save")
    expect(page.get_by_text("Paid €3.00")).to_be_visible()
    go(page, "/comics/collection?list=owned")
    expect(page.locator(".stat")).to_contain_text("€3.00")


def test_komga_marks_what_was_read(open_page, account, shop):
    progress = {"completed": True, "readDate": "2025-05-01T10:00:00Z", "lastModified": "2025-05-01T10:00:00Z"}
    book = {"seriesId": "S1", "seriesTitle": "Tides (2001)", "metadata": {"number": "1"}, "readProgress": progress}
    for size in (1, 250):
        path = f"/komga/api/v1/books/list?page=0&size={size}&sort=readProgress.lastModified,desc&sort=name"
        serve(shop, path, {"content": [book], "last": True})
    issues = [{"number": "1"}, {"number": "2"}]
    series = account.call("POST", "/comics/series", {"title": "Tides", "year": 2001, "issues": issues})["id"]
    page = open_page(account, allow=["422"])
    go(page, "/comics/sources")
    page.get_by_label("Komga’s address").fill(f"{shop.url}/elsewhere")
    page.get_by_label("API key").fill("key")
    press(page, "Connect")
    expect(page.get_by_role("alert")).to_contain_text("not as Komga")
    page.get_by_label("Komga’s address").fill(f"{shop.url}/komga")
    press(page, "Connect")
    expect(page.get_by_text("Last sync")).to_be_visible()
    expect(page.get_by_text("Under way")).to_have_count(0)
    check_screen(page, "comics-sources")
    go(page, f"/comics/series/{series}")
    expect(page.get_by_text("1 of 2 read")).to_be_visible()


def test_metron_is_switched_on_and_an_own_series_is_matched_to_it(open_page, unconnected):
    account = unconnected.register_admin()
    own = account.call("POST", "/comics/series", {"title": "Tides", "issues": [{"number": "1"}]})["id"]
    issue = account.call("GET", f"/comics/series/{own}/issues")["items"][0]["id"]
    account.call("PUT", f"/comics/issues/{issue}/read")
    page = open_page(account, allow=["404", "422"])
    go(page, "/comics")
    follow_link(page, "Catalogues")
    page.get_by_label("Metron’s API token").fill("wrong")
    press(page, "Use Metron")
    expect(page.get_by_role("alert")).to_contain_text("Metron does not accept this token")
    page.get_by_label("Metron’s API token").fill("test")
    press(page, "Use Metron")
    expect(page.get_by_role("button", name="Switch off")).to_be_visible()
    go(page, f"/comics/series/{own}")
    press(page, "Match to the catalogue")
    page.get_by_role("button", name="Tides (2001)").click()
    press(page, "Match")
    expect(page.get_by_text("1 of 2 read")).to_be_visible()
    expect(page.get_by_role("link", name="CC BY-SA 4.0")).to_be_visible()
    go(page, "/comics/search?kind=issues&q=tides+2")
    follow_link(page, "Tides #2")
    expect(page.get_by_text("Test Writer")).to_be_visible(timeout=30_000)
