from gateway import STAFF, TOKEN


def is_staff(web, headers):
    assert web.get("/api/session", headers).json["staff"] == (web.get("/metrics", headers).status == 200)
    return web.get("/api/session", headers).json["staff"]


def sign_in(web, headers=None):
    return web.ask("POST", "/api/session", {"token": TOKEN}, headers).headers["Set-Cookie"].split("; ")


def test_only_the_whole_token_counts(web):
    assert is_staff(web, STAFF)
    for wrong in ["", TOKEN[:-1], TOKEN + "x", TOKEN.upper()]:
        assert not is_staff(web, {"Authorization": f"Bearer {wrong}"})
        assert web.ask("POST", "/api/session", {"token": wrong}).refusal == (401, "forbidden")


def test_an_address_that_guesses_is_refused_but_sessions_and_other_addresses_go_on(web):
    cookie = {"Cookie": sign_in(web)[0]}
    assert all(web.get("/metrics", STAFF).status == 200 for _ in range(30)), "the right token is never counted"
    statuses = [web.get("/api/session", {"Authorization": "Bearer wrong"}).status for _ in range(10)]
    statuses += [web.ask("POST", "/api/session", {"token": "wrong"}).status for _ in range(10)]
    assert statuses == [200] * 10 + [401] * 10

    def is_right_token_refused():
        # The allowance refills, so a slow machine may have earned another guess meanwhile.
        web.get("/metrics", {"Authorization": "Bearer wrong"})
        return web.get("/metrics", STAFF).status == web.ask("POST", "/api/session", {"token": TOKEN}).status == 429

    assert any(is_right_token_refused() for _ in range(10))
    assert is_staff(web, cookie)
    assert web.get("/metrics", STAFF, source="127.0.0.2").status == 200


def test_a_session_of_the_tokens_ends_on_the_server_at_sign_out(web):
    cookie, other = ({"Cookie": sign_in(web)[0]} for _ in range(2))
    assert web.ask("DELETE", "/api/session", None, cookie).status == 200
    assert not is_staff(web, cookie) and is_staff(web, other)


def test_a_cookie_hides_the_token_and_lasts_until_the_token_changes(web):
    cookie, *attributes = sign_in(web)
    assert TOKEN not in cookie and {"HttpOnly", "SameSite=Strict"} <= set(attributes) and "Secure" not in attributes
    assert "Secure" in sign_in(web, {"X-Forwarded-Proto": "https"})
    assert not is_staff(web, {"Cookie": cookie.replace("=", "=9")}), "another secret"
    assert not is_staff(web, {"Cookie": sign_in(web)[0].split(".")[0]}), "no signature"
    web.stop()
    assert is_staff(web.start(), {"Cookie": cookie})
    web.stop()
    web.token_file.write_text("another-token-than-before")
    assert not is_staff(web.start(), {"Cookie": cookie})
    assert web.get("/api/session", {"Cookie": cookie}).headers["Set-Cookie"].startswith("cupcake_staff=; Max-Age=0")
    assert "Set-Cookie" not in web.get("/api/session").headers


def test_other_cookies_do_not_hide_the_staff_cookie(web):
    cookie = sign_in(web)[0]
    for other in ["x=a,b", 'x="a', 'x={"a": [1, 2]}', "x=a b", "x=a\\b", "x", "=", "x=\xe9", "cupcake_staff=1.stale"]:
        assert is_staff(web, {"Cookie": f"{other}; {cookie}"}), other
        assert is_staff(web, {"Cookie": f"{cookie};{other}"}), other
    assert is_staff(web, {"Cookie": "x=1", "cookie": cookie}), "in a second header"
    assert is_staff(web, {"Cookie": cookie.replace("=", '="') + '"'}), "in quotes"
    assert not is_staff(web, {"Cookie": f"x=a,{cookie}"}), "inside another cookie's value"


def test_without_a_token_file_staff_routes_are_closed(idle, daemon):
    web = idle.start(staff=False)
    for headers in [STAFF, {"Authorization": "Bearer "}, {"Cookie": "cupcake_staff="}]:
        assert not is_staff(web, headers)
    assert "--token-file" in web.ask("POST", "/api/session", {"token": ""}).json["error"]["message"]


def test_a_token_file_may_have_a_byte_order_mark(idle, daemon):
    idle.token_file.write_bytes(f"\ufeff {TOKEN}\r\n\r\n".encode())
    assert is_staff(idle.start(), STAFF)
