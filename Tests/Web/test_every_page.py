from browser import DESKTOP, PHONE
from harness import until

LONG = "W" * 200


def test_pages_fit_the_screen_and_name_their_controls(page, daemon):
    order = daemon.place(name=LONG, note=LONG)
    daemon.ok("sandwiches.put", sandwich={"id": "long", "name": LONG, "ingredientCount": 1, "isSpicy": True})
    page.sign_in("/")
    for path, content in [
        ("/", ".tile"),
        (f"/order#{order['id']}", ".note"),
        ("/resorts", ".resort"),
        ("/sandwiches", ".tools"),
        ("/counter", ".order-card"),
    ]:
        page.open(path)
        until(lambda content=content: page.texts(content))
        for size, text in [((320, 600), 16), (PHONE, 32), (DESKTOP, 32), (DESKTOP, 16)]:
            page.emulate(size, text=text)
            overflow = page.run("const root = document.documentElement; return root.scrollWidth - root.clientWidth")
            assert overflow == 0, (path, size, text)
        nodes = [node for node in page.devtools("Accessibility.getFullAXTree")["nodes"] if not node["ignored"]]
        roles = {"button", "link", "textbox", "searchbox", "spinbutton", "combobox", "radio", "switch", "heading"}
        names = [node["name"]["value"] for node in nodes if node["role"]["value"] in roles]
        assert len(names) > 6 and all(names), path
        assert len(page.texts("h1")) == 1
