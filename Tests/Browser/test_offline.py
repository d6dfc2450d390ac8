import json

from checks import check_screen, go
from playwright.sync_api import expect
from stack import wait_until


def installed(open_page, account, **options):
    page = open_page(account, service_workers="allow", **options)
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    return page


def test_what_was_seen_opens_offline_and_is_wiped_at_sign_out(open_page, account, shop):
    account.track(shop.sell("Secret Present", "25.00"), private=True)
    page = installed(open_page, account, allow=["ERR_INTERNET_DISCONNECTED", "ERR_FAILED"])
    go(page, "/tracked")
    expect(page.get_by_text("Secret Present")).to_be_visible()
    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_text("Offline. This is what you last saw.")).to_be_visible()
    expect(page.get_by_text("Secret Present")).to_be_visible()
    go(page, "/purchases")
    expect(page.get_by_text("Not available offline")).to_be_visible()
    check_screen(page, "offline")

    with page.expect_response("**/notifications/events"):
        page.context.set_offline(False)
    expect(page.get_by_text("No purchases")).to_be_visible()
    go(page, "/account")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    saved = page.evaluate("JSON.stringify(localStorage)")
    assert "Secret Present" not in saved
    assert account.email not in saved
    assert page.context.cookies() == []


def test_the_worker_shows_a_push(open_page, stack, account):
    page = installed(open_page, account, permissions=["notifications"])
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and registrations)
    push = json.dumps({"id": "1", "title": "Kettle is cheaper", "body": "Now €80", "path": "/inbox"})
    message = {"origin": stack.url, "registrationId": registrations[0]["registrationId"], "data": push}
    # Chromium can lose a notification that is listed while it is still appearing, so the list waits for the worker.
    [worker] = page.context.service_workers
    worker.evaluate("""() => {
        const show = registration.showNotification.bind(registration);
        registration.showNotification = (...given) => show(...given).then(() => { self.hasShown = true });
    }""")
    tools.send("ServiceWorker.deliverPushMessage", message)
    wait_until(lambda: worker.evaluate("self.hasShown"))
    shown = "registration.getNotifications().then(all => all.map(each => [each.title, each.data]))"
    assert worker.evaluate(shown) == [["Kettle is cheaper", "/inbox"]]


def test_replies_that_another_release_saved_are_dropped(open_page, account):
    page = open_page(account)
    key = f"reply:{account.user['id']}:/purchases"
    page.evaluate("key => localStorage[key] = JSON.stringify({at: 1, data: {items: 'an old shape'}})", key)
    page.reload()
    page.wait_for_function("key => !(key in localStorage)", arg=key)


def test_a_hidden_tab_lets_go_of_its_stream(open_page, account):
    page = open_page(account, allow=["ERR_ABORTED"])
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(set_hidden, True)
    with page.expect_response("**/notifications/events") as stream:
        page.evaluate(set_hidden, False)
    with page.expect_event("requestfailed", lambda request: request == stream.value.request):
        page.evaluate(set_hidden, True)
