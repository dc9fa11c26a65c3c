from urllib.parse import quote

from gateway import CATALOG, HOLDER, STAFF


def test_resorts_are_searched_filtered_and_sorted(web):
    def countries(query):
        return [resort["country"] for resort in web.get(f"/api/resorts?{query}").json["resorts"]]

    assert countries("sort=") == ["France", "Austria", "Italy"]
    assert countries("sort=name") == ["Italy", "France", "Austria"]
    assert countries("search=mont+%C3%A9x") == countries("size=3") == countries("country=france") == ["France"]
    assert countries("price=2&facility=Family") == ["Italy"]
    assert web.get("/api/resorts?sort=snow").faults == {"sort": "bad_format"}
    assert web.get("/api/resorts/" + quote(CATALOG[2]["id"], safe="")).json["resort"]["country"] == "Italy"
    assert web.get("/api/resorts/nowhere").refusal == (404, "not_found")


def test_a_secret_names_a_list_and_never_reaches_the_daemon(web, daemon):
    added = web.ask("PUT", "/api/favorites/probe-tal", None, HOLDER).json
    assert daemon.ok("favorites.get", user=added["user"])["resorts"] == ["probe-tal"]
    other = {"Favorites-Secret": added["user"]}
    assert web.get(f"/api/favorites?user={added['user']}", other).json["resorts"] == []
    assert web.get("/api/favorites", {"Favorites-Secret": "short"}).status == 401
    journal = "".join(file.read_text() for file in (daemon.data / "journal").glob("*.jsonl"))
    assert added["user"] in journal and HOLDER["Favorites-Secret"] not in journal
    assert web.ask("DELETE", "/api/favorites/probe-tal", None, HOLDER).json["resorts"] == []


def test_a_faulty_sandwich_changes_nothing(web):
    def put(target, **body):
        return web.ask("PUT", f"/api/sandwiches/{target}", body, STAFF)

    assert put("a").faults == {"name": "required", "ingredientCount": "required"}
    assert put("a", name=1, ingredientCount=2, isSpicy="very").faults == {"name": "wrong_type", "isSpicy": "wrong_type"}
    assert put("a", name=" ", ingredientCount=-1).faults.keys() == {"name", "ingredientCount"}
    assert put("a/position").faults == {"before": "required"}
    assert put("a/position", before=None).refusal == (404, "not_found")
    assert web.get("/api/sandwiches").json["sandwiches"] == []
