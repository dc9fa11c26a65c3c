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
    assert web.get("/api/favorites", other).json["resorts"] == []
    assert web.get(f"/api/favorites?user={added['user']}", other).faults == {"user": "unknown_field"}
    assert web.get("/api/favorites", {"Favorites-Secret": "short"}).refusal == (401, "forbidden")
    journal = "".join(file.read_text() for file in (daemon.data / "journal").glob("*.jsonl"))
    assert added["user"] in journal and HOLDER["Favorites-Secret"] not in journal
    assert web.ask("DELETE", "/api/favorites/probe-tal", None, HOLDER).json["resorts"] == []


def test_a_secret_is_backed_up_in_a_cookie_that_only_its_own_route_gets(web):
    secret = 'any characters; even "these", \\ and ='
    reply = web.ask("PUT", "/api/favorites-secret", None, {"Favorites-Secret": secret, "X-Forwarded-Proto": "https"})
    cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
    assert attributes == ["Max-Age=34560000", "Path=/api/favorites-secret", "HttpOnly", "SameSite=Strict", "Secure"]
    assert web.get("/api/favorites-secret", {"Cookie": cookie}).json["secret"] == secret
    for unusable in ["", "cupcake_favorites=", "cupcake_favorites=!", "cupcake_favorites=" + "/" * 32]:
        assert web.get("/api/favorites-secret", {"Cookie": unusable}).json["secret"] is None


def test_a_faulty_sandwich_changes_nothing(web):
    def put(target, **body):
        return web.ask("PUT", f"/api/sandwiches/{target}", body, STAFF)

    assert put("a").faults == {"name": "required", "ingredientCount": "required"}
    assert put("a", name=1, ingredientCount=2, isSpicy="very").faults == {"name": "wrong_type", "isSpicy": "bad_format"}
    assert put("a", name=" ", ingredientCount=-1).faults.keys() == {"name", "ingredientCount"}
    assert put("a/position").faults == {"before": "required"}
    assert put("a/position", before=None).refusal == (404, "not_found")
    assert web.get("/api/sandwiches").json["sandwiches"] == []


def test_a_device_syncs_only_the_list_of_its_secret_and_only_so_fast(web):
    def sync(*resorts, device="phone", **more):
        changes = [{"n": n, "resort": resort, "favorite": True} for n, resort in enumerate(resorts, 1)]
        return web.ask("POST", "/api/favorites/sync", {"device": device, "changes": changes} | more, HOLDER)

    reply = sync("nowhere", "probe-tal").json
    assert (reply["resorts"], reply["applied"], reply["refused"][0]["n"]) == (["probe-tal"], 2, 1)
    assert sync("probe-tal", user="shared").refusal[1] == "forbidden"
    assert 429 in [sync(*["probe-tal"] * 100, device=str(device)).status for device in range(3)]
