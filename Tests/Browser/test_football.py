import datetime
import io
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from checks import check_screen, go
from PIL import Image
from playwright.sync_api import expect
from shop import Shop
from stack import Stack, wait_until

FEED = """<rss><channel><title>Example Sport</title><item><title>Reds sign a goalkeeper</title>
    <link>https://sport.example/1</link><description>A made-up story.</description>
    <enclosure url="https://sport.example/1.png" type="image/png"/></item></channel></rss>"""


class APIFootball(dict):
    """Pages for a `Shop`: one match under way, and three tomorrow."""

    def __init__(self):
        now = datetime.datetime.now(datetime.UTC)
        self.begun, self.tomorrow = now - datetime.timedelta(minutes=10), now + datetime.timedelta(days=1)
        self.live = {"match_status": "10", "match_hometeam_score": "0", "match_awayteam_score": "0"}

    def get(self, url, default):
        action = parse_qs(urlsplit(url).query).get("action", [""])[0]
        teams = [("Reds", "Blues"), ("Greens", "Whites"), ("Golds", "Greys"), ("Pinks", "Browns")]
        events = [
            {
                "match_id": str(number),
                "league_id": "7",
                "league_name": "Test League",
                "match_date": f"{self.tomorrow if number else self.begun:%Y-%m-%d}",
                "match_time": f"{self.tomorrow if number else self.begun:%H:%M}",
                "match_hometeam_name": home,
                "match_awayteam_name": away,
                **({} if number else self.live),
            }
            for number, (home, away) in enumerate(teams)
        ]
        odds = [
            {"match_id": str(number), "odd_bookmakers": "Example Bet", "odd_1": home, "odd_x": "3.20", "odd_2": "3.60"}
            for number, home in enumerate(["2.10", "3.40", "1.50"], 1)
        ]
        rows = {"get_events": events, "get_odds": odds}.get(action, {"error": 404, "message": "No event found"})
        return 200, "application/json", json.dumps(rows).encode()


@pytest.fixture(scope="module")
def source():
    source = Shop()
    source.pages = APIFootball()
    yield source
    source.close()


@pytest.fixture(scope="module")
def stadium(shop, source):
    Image.new("RGB", (300, 200), "seagreen").save(picture := io.BytesIO(), "PNG")
    shop.pages["https://sport.example/1.png"] = (200, "image/png", picture.getvalue())
    shop.pages["/feed"] = (200, "application/rss+xml", FEED.encode())
    settings = {
        "MAGPIE_MODULES": "football",
        "MAGPIE_APIFOOTBALL_KEY": "key",
        "MAGPIE_APIFOOTBALL_URL": source.url,
        "MAGPIE_NEWS_FEEDS": f"en-GB={shop.url}/feed",
    }
    with Stack(shop, **settings) as stack:
        wait_until(lambda: stack.sql("SELECT count(odds) FROM football_match") == "3")
        yield stack


def test_a_goal_shows_without_reloading_and_reaches_a_follower(open_page, stadium, source):
    page = open_page(stadium.register(timeZone="UTC"))
    go(page, f"/football?date={source.pages.begun:%Y-%m-%d}")
    page.get_by_role("link", name="Reds").click()
    expect(page.locator(".football-score")).to_have_text("0–0")
    page.get_by_role("button", name="Follow Reds").click()
    expect(page.get_by_role("button", name="Follow Reds")).to_have_attribute("aria-pressed", "true")
    goal = {"time": "11", "home_scorer": "Player 9", "score": "1 - 0"}
    source.pages.live |= {"match_status": "12", "match_hometeam_score": "1", "goalscorer": [goal]}
    stadium.sql("DELETE FROM football_errand WHERE name = 'live'")
    expect(page.locator(".football-score")).to_have_text("1–0", timeout=45_000)
    expect(page.get_by_text("Player 9")).to_be_visible()
    go(page, "/inbox")
    expect(page.get_by_text("Goal! Reds 1–0 Blues")).to_be_visible()


def test_a_visitor_drafts_a_ticket_that_opens_offline_and_is_placed(open_page, stadium, source):
    account = stadium.register()
    options = {"base_url": stadium.url, "timezone_id": "UTC", "service_workers": "allow"}
    page = open_page(allow=["ERR_INTERNET_DISCONNECTED", "ERR_FAILED"], **options)
    go(page, f"/football/odds?date={source.pages.tomorrow:%Y-%m-%d}")
    page.get_by_role("group", name="Greens").get_by_role("button", name="X 3.20").click()
    for odds in ("1 2.10", "1 3.40", "1 1.50"):
        page.get_by_role("button", name=odds).click()
    expect(page.locator("main [aria-pressed=true]")).to_have_count(3)
    page.get_by_role("link", name="Picks on the ticket: 3").click()
    expect(page.get_by_text("107.10")).to_be_visible()
    check_screen(page, "football draft")

    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    page.context.set_offline(True)
    page.reload()
    page.get_by_role("button", name="Remove Golds").click()
    expect(page.get_by_text("31.50")).to_be_visible()
    page.context.set_offline(False)

    page.get_by_role("button", name="Sign in to place it").click()
    page.get_by_label("E-mail").fill(account.email)
    page.get_by_label("Password").fill(account.password)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Place the ticket").click()
    expect(page.get_by_text("10.00 × 3.15 · could win 31.50")).to_be_visible()


def test_headlines_arrive_with_their_pictures(open_page, stadium):
    page = open_page(base_url=stadium.url)
    go(page, "/football/news")
    article = page.get_by_role("link", name="Reds sign a goalkeeper")
    expect(article).to_have_attribute("href", "https://sport.example/1")
    expect(article.locator("img")).to_have_attribute("src", re.compile("^/api/v1/media/"))


def test_each_screen_with_the_demo(open_page, demo):
    recent = (datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1)).date()
    live, *_, coming = demo.call("GET", f"/football/matches?from={recent}&limit=4")["items"]
    match = f"/football/matches/{live['id']}"
    screens = {
        "matches": (f"/football?date={live['kickOff'][:10]}", "67′"),
        "odds": (f"/football/odds?date={coming['kickOff'][:10]}", "Fair odds of Magpie’s model"),
        "ticket": ("/football/ticket", "Won"),
        "tables": ("/football/tables", "Starling County"),
        "news": ("/football/news", "Demo Sport"),
        "teams": ("/football/teams", "Followed"),
        "team": (f"/football/teams/{live['home']['id']}", "Full time"),
        "timeline": (match, "Yellow card"),
        "line-ups": (f"{match}?tab=line-ups", "4-3-3"),
        "statistics": (f"{match}?tab=statistics", "Ball Possession"),
        "chances": (f"/football/matches/{coming['id']}", "Play money only"),
    }
    page = open_page(demo)
    for name, (path, text) in screens.items():
        go(page, path)
        expect(page.locator("main"), name).to_contain_text(text)
        check_screen(page, f"football {name}")
