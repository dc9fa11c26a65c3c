from browser import DESKTOP, PHONE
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


def test_a_search_made_while_the_shop_is_away_catches_up(page, daemon):
    page.open("/resorts").expect(".live", "Live")
    daemon.kill()
    page.type({"Search": "exem"})
    until(lambda: page.run("return performance.getEntries().some((entry) => entry.name.includes('search=exem'))"))
    daemon.start()
    page.expect(NAMES, FRANCE)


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
