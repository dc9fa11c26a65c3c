import json

import pytest
from browser import DESKTOP, PHONE, Chromium
from gateway import CATALOG, MARKUP
from harness import until

FRANCE, AUSTRIA, ITALY = (resort["name"] for resort in CATALOG)
NAMES = ".resort h2"
HEARTED = ".resort:has([aria-pressed=true]) h2"


def test_search_sort_and_filters_outlast_a_reload(page):
    page.open("/resorts").expect(NAMES, FRANCE, AUSTRIA, ITALY)
    page.type({"Sort": "By country"})
    page.expect(NAMES, AUSTRIA, FRANCE, ITALY)
    page.type({"Facility": "Family", "Price": "$$"})
    page.expect(NAMES, ITALY)
    page.driver.refresh()
    page.expect("#count", "1 of 3 resorts")
    page.type({"Country": "Austria"})
    page.expect("#nothing h2", "No resort matches")
    page.press("Show all resorts")
    page.type({"Search": "exem", "Size": "Large"})
    page.expect(NAMES, FRANCE)


def test_the_page_filters_and_sorts_as_the_daemon_does(page, web):
    queries = ["search=+MONT+%C3%A9x", "search=al&sort=name", "size=3", "price=2&sort=country", "facility=Family"]
    for query in queries:
        page.open(f"/resorts?{query}")
        page.expect(NAMES, *(resort["name"] for resort in web.get(f"/api/resorts?{query}").json["resorts"]))


def test_details_explain_facilities_and_fit_their_figures_to_the_width(page):
    page.open("/resorts").press("Alpe")
    page.expect(".figures dd", "Small", "$$", "1,230 m", "155 cm")
    page.expect(".facilities div", "Family It suits children as well as their parents.", f"{MARKUP} Ask the resort.")
    for size, text, rows in [(DESKTOP, 16, 1), (PHONE, 16, 2), ((800, 900), 32, 2)]:
        page.emulate(size, text=text)
        tops = page.run("return [...document.querySelectorAll('.figures div')].map((figure) => figure.offsetTop)")
        assert len(set(tops)) == rows
    page.driver.back()
    page.expect("#details")


def test_hearts_change_live_in_a_second_window(page):
    page.open("/resorts").expect(".live", "Live")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("window")
    page.open("/resorts").press("Favorite Alpe")
    page.expect(HEARTED, ITALY)
    second = page.driver.current_window_handle
    page.driver.switch_to.window(first)
    page.expect(HEARTED, ITALY)
    page.press("Favorite Probetal")
    page.press("Favorite Alpe")
    page.driver.switch_to.window(second)
    page.press("Favorites only")
    page.expect(NAMES, AUSTRIA)


def test_a_link_passes_the_list_to_another_device_which_loses_nothing(page, web):
    page.open("/resorts").press("Favorite Probetal")
    page.expect(HEARTED, AUSTRIA)
    page.press("Share favorites")
    link = page.control("Link").get_attribute("value")
    page.clear_storage()
    page.open("/resorts").press("Favorite Mont")
    page.expect(HEARTED, FRANCE)
    page.driver.get(link)
    page.press("Use that list")
    page.expect(HEARTED, FRANCE, AUSTRIA)
    until(lambda: "list=" not in page.driver.current_url)
    secret = {"Favorites-Secret": link.split("=")[1]}
    assert web.get("/api/favorites", secret).json["resorts"] == ["mont-exemple", "probe-tal"]
    page.clear_storage()
    page.driver.get(link)
    page.expect(HEARTED, FRANCE, AUSTRIA)


def test_favorites_survive_the_loss_of_local_storage(page):
    page.open("/resorts").press("Favorite Probetal")
    page.expect(HEARTED, AUSTRIA)
    until(lambda: page.devtools("Storage.getCookies")["cookies"])
    # Safari does this after a week without a visit.
    page.clear_storage("local_storage")
    page.open("/resorts").expect(HEARTED, AUSTRIA)


@pytest.fixture
def installed(page):
    """The page, once its service worker has its copy."""
    page.open("/resorts").expect(".live", "Live")
    page.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    return page


def stored_changes(daemon):
    events = daemon.ok("events.read", after=0)["events"]
    return [("+" if event["event"] == "favorite.added" else "-") + event["resort"] for event in events]


def test_a_resort_marked_offline_outlasts_a_reload_and_arrives_on_a_second_device(installed, web):
    phone = installed
    phone.press("Favorite Mont")
    phone.press("Share favorites")
    tablet = Chromium()
    try:
        tablet.driver.get(phone.control("Link").get_attribute("value"))
        tablet.expect(HEARTED, FRANCE)
        assert web.stop() == 0
        phone.open("/resorts").expect(NAMES, FRANCE, AUSTRIA, ITALY)
        phone.press("Favorite Probetal")
        phone.expect(HEARTED, FRANCE, AUSTRIA)
        phone.open("/resorts?search=probe").expect(HEARTED, AUSTRIA)
        phone.expect("#waiting", "1 change waiting to be sent: add Probetal.")
        tablet.expect(HEARTED, FRANCE)
        web.start()
        tablet.expect(HEARTED, FRANCE, AUSTRIA)
        phone.expect("#waiting")
        phone.expect(".live", "Live")
    finally:
        tablet.driver.quit()


def test_two_tabs_and_a_restored_copy_lose_and_repeat_nothing(installed, daemon):
    page, first = installed, installed.driver.current_window_handle
    daemon.stop()
    page.press("Favorite Mont")
    backup = page.run("return { ...localStorage }")
    page.driver.switch_to.new_window("window")
    page.open("/resorts").expect(HEARTED, FRANCE)
    page.press("Favorite Probetal")
    page.driver.switch_to.window(first)
    page.expect(HEARTED, FRANCE, AUSTRIA)
    page.press("Favorite Mont")
    page.expect("#waiting", f"3 changes waiting to be sent: add {FRANCE}, add {AUSTRIA}, remove {FRANCE}.")
    daemon.start()
    page.expect("#waiting")

    page.run("localStorage.clear(); Object.assign(localStorage, arguments[0])", backup)
    page.open("/resorts").press("Favorite Alpe")
    page.expect(HEARTED, AUSTRIA, ITALY)
    until(lambda: len(stored_changes(daemon)) >= 4)
    assert stored_changes(daemon) == ["+mont-exemple", "+probe-tal", "-mont-exemple", "+a/b ?"]


def test_a_waiting_change_to_a_resort_that_has_gone_is_reported_and_dropped(page, daemon):
    page.open("/resorts").expect(".live", "Live")
    daemon.stop()
    page.press("Favorite Probetal")
    page.press("Favorite Mont")
    (daemon.directory / "resorts.json").write_text(json.dumps(CATALOG[:1]))
    daemon.start()
    page.expect("#toast", 'A change to your favorites was not made: there is no resort "probe-tal".')
    page.expect(HEARTED, FRANCE)
