import signal

from browser import TABLETS
from counter import DELIVERY
from gateway import MARKUP
from harness import until
from selenium.webdriver import ActionChains

LOST = "Connection lost. This page may be out of date. Reconnecting…"
IGNORED = "That tap came too soon, and did nothing. Look, and tap again if you meant it."
NUMBERS = ".order-card [data-slot=number]"
RECORD_FETCHED_ORDERS = """
    window.fetched = [];
    const read = Response.prototype.json;
    Response.prototype.json = async function () {
        const reply = await read.call(this);
        fetched.push(...(reply.orders ?? [reply.order]).filter(Boolean).map((order) => order.number));
        return reply;
    };
"""
COUNT_NOTES = "window.notes = 0; Object.assign(OscillatorNode.prototype, {start: () => notes++, stop() {}})"
KEEP_AUDIO = """
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () {
        window.audio = this;
        return this.isStuck ? new Promise(() => {}) : resume.call(this);
    };
"""
HIDE_PAGE = """
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
"""


def card(number, part):
    return f".order-card[data-key='{number}'] {part}"


def test_the_kitchens_address_leads_to_the_counter_and_scripts_never_see_the_cookie(page, daemon):
    daemon.place()
    page.sign_in("/kitchen").expect(NUMBERS, "#1")
    assert page.run("return document.cookie") == ""


def test_the_board_shows_one_day_by_slot_and_fetches_no_other_orders(counter, daemon):
    counter.place(days=-2)
    counter.place(slot="14:00", allergies=MARKUP, name=MARKUP, note=MARKUP)
    counter.place(days=-1, **DELIVERY)
    counter.place(slot="09:30")
    counter.place(days=1)
    counter.place(days=2)
    counter.set_status(3, "ready")
    for _ in range(5):
        daemon.ok("kitchen.release", order=1, lease=daemon.ok("kitchen.claim")["lease"])
    counter.amend(4, note="A new note")
    daemon.ok("order.pay", order=4, cents=1800, method="cash")

    page = counter.open(f"board/{counter.day(1)}")
    page.expect(NUMBERS, "#5")
    page.run(RECORD_FETCHED_ORDERS)
    page.press("Previous day")
    page.expect(".slot-group h2", "Late", "09:30 Pickup", "14:00 Pickup")
    page.expect(NUMBERS, "#1", "#3", "#4", "#2")
    assert set(page.run("return fetched")) == {1, 2, 3, 4}
    texts = [MARKUP, f"Allergies: {MARKUP}", f"Customer’s note: {MARKUP}"]
    page.expect(card(2, ":is(h3 bdi, .allergy, .note)"), *texts)
    page.expect(card(1, ":is(.held, .unpaid)"), "Held", "Unpaid £18.00")
    page.expect(card(4, ".marks span"), "Changed", "Paid")

    page.press("Open #1")
    page.press("Put back in the kitchen")
    page.expect(".held")
    page.press("Close")
    page.type({"Orders to show": "Ready"})
    page.expect(NUMBERS, "#3")


def test_a_tablet_shows_the_first_orders_and_every_control_without_scrolling(counter):
    for hour in range(10, 16):
        counter.place(slot=f"{hour}:00", allergies="nuts")
    page = counter.open()
    for size in TABLETS:
        page.emulate(size)
        for selector in ["#counter nav", "#new-order", "#day-picker", card(1, ".advance"), card(6, ".advance")]:
            until(lambda selector=selector: page.texts(selector))
            assert page.is_in_sight(selector), (size, selector)
        for button, last_part in [("Open #1", "#history"), ("Amend", "#editor-note")]:
            page.press(button)
            until(lambda last_part=last_part: page.texts(f":modal:has({last_part})"))
            assert page.is_in_sight(last_part), (size, button)
        page.driver.refresh()


def test_new_changed_and_cancelled_orders_are_announced_but_payments_are_not(counter, daemon):
    counter.place(), counter.place(), counter.place(days=3)
    page = counter.open()
    page.run(COUNT_NOTES)
    counter.place()
    page.expect(".unseen [data-slot=number]", "#4")
    assert page.driver.title.startswith("(1) New #4 · Counter") and page.run("return notes") == 0

    page.press("Sound")
    until(lambda: page.run("return notes") == 2)
    daemon.ok("order.pay", order=1, cents=100, method="cash")
    counter.amend(3, allergies="nuts")
    page.expect("#news .changed", "Changed #3: allergies")
    assert page.run("return notes") == 4
    counter.set_status(2, "cancelled")
    page.expect(card(2, ".cancelled"), "Cancelled")
    assert page.driver.title.startswith("(3) Cancelled #2")
    page.press("Seen")
    assert page.driver.title.startswith("Counter")

    page.run(HIDE_PAGE)
    counter.place(days=1)
    until(lambda: page.driver.title.startswith("(1) New #5"))


def test_a_tablet_that_wakes_has_its_sound_back_or_says_that_it_has_none(counter):
    page = counter.open()
    page.run(KEEP_AUDIO)
    page.press("Sound")
    until(lambda: page.run("return audio.state") == "running")
    page.run("audio.suspend()")
    page.expect("#silenced", "No sound")
    page.run("document.dispatchEvent(new Event('visibilitychange'))")
    page.expect("#silenced")

    page.run("audio.isStuck = true; audio.suspend(); document.dispatchEvent(new Event('visibilitychange'))")
    page.expect("#silenced", "No sound")
    page.press("No sound")
    page.expect("#silenced")
    assert page.run("return audio.state") == "running"


def test_eight_tabs_all_work_and_outlive_the_one_that_holds_their_stream(counter):
    page = counter.open()
    for _ in range(7):
        page.driver.switch_to.new_window("tab")
        counter.open()
    counter.place()
    for window in page.driver.window_handles:
        page.driver.switch_to.window(window)
        page.expect(NUMBERS, "#1")
    page.driver.close()
    page.driver.switch_to.window(page.driver.window_handles[0])
    counter.place()
    page.expect(".unseen [data-slot=number]", "#1", "#2")


def test_the_counter_learns_the_date_from_the_daemon_and_reads_only_the_days_orders(counter):
    page = counter.open("takings")
    page.expect("#view-title", "Takings")
    urls = page.run("return performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert any(url.endswith("/api/today") for url in urls) and not any("/api/bake-sheet" in url for url in urls)
    assert [url for url in urls if "/api/orders" in url and f"={counter.day(0)}" not in url] == []
    assert counter.web.get("/api/today").json["today"] == counter.day(0)


def test_a_second_tap_does_nothing_and_a_tap_can_be_undone(counter):
    for number in [1, 2]:
        counter.place(), counter.set_status(number, "ready")
        counter.daemon.ok("order.pay", order=number, cents=1800, method="card")
    page = counter.open()
    ActionChains(page.driver, duration=0).click(counter.settled("Mark collected, order 1")).pause(0.4).click().perform()
    page.expect("#last-step", "#1: Collected")
    page.press("Undo")
    page.expect("#last-step", "#1: Ready")
    assert [order["status"] for order in counter.daemon.orders()] == ["ready", "ready"]


def test_a_quick_second_tap_is_not_ignored_in_silence(counter):
    counter.place()
    page = counter.open()
    ActionChains(page.driver, duration=0).double_click(counter.settled("Start baking")).perform()
    page.expect("#toast", IGNORED)
    page.expect(card(1, ".advance"), "Mark ready")


def test_cards_stay_still_under_a_finger_and_a_stale_tap_is_refused(counter):
    counter.place()
    page = counter.open()
    ActionChains(page.driver, duration=0).click_and_hold(counter.settled("Start baking, order 1")).perform()
    counter.set_status(1, "ready")
    counter.place(slot="09:00")
    until(lambda: "New #2" in page.driver.title)
    assert page.texts(NUMBERS) == ["#1"]
    ActionChains(page.driver, duration=0).release().perform()
    page.expect("#toast", "Order 1 is ready now, not accepted; look at it again.")
    page.expect(NUMBERS, "#2", "#1")

    # The new card has taken the place that a finger may be on its way to.
    page.run("""new MutationObserver(() => document.querySelector("[data-key='3'] .advance")?.click())
        .observe(document.querySelector("#slot-groups"), {childList: true})""")
    counter.place(slot="08:00")
    page.expect("#toast", IGNORED)
    counter.settled("Start baking, order 3")
    assert [order["status"] for order in counter.daemon.orders()] == ["ready", "accepted", "accepted"]


def test_starting_an_order_that_is_due_on_a_later_day_asks_first(counter):
    counter.place(days=1)
    page = counter.open(f"board/{counter.day(1)}")
    counter.settled("Start baking").click()
    page.expect("#question h2", "Start order 1 today?")
    page.press("Not yet")
    button = counter.settled("Start baking")
    assert counter.order(1)["status"] == "accepted"
    button.click()
    page.press("Start now")
    page.expect(card(1, ".advance"), "Mark ready")


def test_a_sign_shows_while_the_connection_is_lost_and_the_board_catches_up(counter, web, daemon):
    counter.place()
    page = counter.open()
    page.expect(NUMBERS, "#1")
    daemon.kill()
    page.expect("#connection", LOST)
    daemon.start()
    counter.place()
    page.expect(".unseen [data-slot=number]", "#2")
    page.expect("#connection", "")

    # A frozen gateway closes nothing, like a network that has gone away.
    web.process.send_signal(signal.SIGSTOP)
    try:
        page.expect("#connection", LOST)
        counter.set_status(1, "preparing")
        counter.amend(1, note="A new note")
    finally:
        web.process.send_signal(signal.SIGCONT)
    page.expect(".advance", "Mark ready", "Start baking")
    page.expect(".unseen [data-slot=number]", "#1", "#2")
    page.expect(".live", "Live")
